/** Typed events, runtime listeners and invokes. */
@NullMarked
package et.event;

import org.jspecify.annotations.NullMarked;
