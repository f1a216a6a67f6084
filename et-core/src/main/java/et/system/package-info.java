/** Object systems, which give entities their behaviour, and world systems, which drive a world as a whole. */
@NullMarked
package et.system;

import org.jspecify.annotations.NullMarked;
