/** A component that walks its unit along a path, on a repeated timer. */
@NullMarked
package et.demo.move;

import org.jspecify.annotations.NullMarked;
