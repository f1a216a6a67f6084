/** A seeded fight: passive skills from a table, world systems, reactions and a quest chain. */
@NullMarked
package et.demo.battle;

import org.jspecify.annotations.NullMarked;
