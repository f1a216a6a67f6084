/** Assembles and starts a world. */
@NullMarked
package et;

import org.jspecify.annotations.NullMarked;
