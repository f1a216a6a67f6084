/** Live groups of entities that have certain components, and systems that react when they change. */
@NullMarked
package et.reactive;

import org.jspecify.annotations.NullMarked;
