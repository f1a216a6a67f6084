/** Finds the classes of a program, and reports what is wrong with them. */
@NullMarked
package et.scan;

import org.jspecify.annotations.NullMarked;
