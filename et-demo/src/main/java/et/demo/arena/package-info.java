/**
 * Thousands of bots that wander and fight, to be watched in the inspector. This package has the entities and events,
 * which last; {@code rules} has the handlers, which a reload can replace.
 */
@NullMarked
package et.demo.arena;

import org.jspecify.annotations.NullMarked;
