/** What bots do. These handlers hold no state and use only public members, so another class loader can supply them. */
@NullMarked
package et.demo.arena.rules;

import org.jspecify.annotations.NullMarked;
