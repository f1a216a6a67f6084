/** Starts the demos. Each one has a package of its own below this one. */
@NullMarked
package et.demo;

import org.jspecify.annotations.NullMarked;
