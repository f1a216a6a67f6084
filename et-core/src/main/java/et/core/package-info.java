/** The world, its tree of entities and its clocks. */
@NullMarked
package et.core;

import org.jspecify.annotations.NullMarked;
