/** Damage as an event, and a buff that deals it on a repeated timer. */
@NullMarked
package et.demo.poison;

import org.jspecify.annotations.NullMarked;
