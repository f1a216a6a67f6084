/** Timers, waits and the coroutine lock. */
@NullMarked
package et.timer;

import org.jspecify.annotations.NullMarked;
