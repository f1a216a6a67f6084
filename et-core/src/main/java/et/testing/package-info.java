/** A world for tests, which needs no particular test framework. */
@NullMarked
package et.testing;

import org.jspecify.annotations.NullMarked;
