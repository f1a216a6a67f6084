package et.timer;

import org.jspecify.annotations.Nullable;

/**
 * The argument with which a timer is invoked. {@link ATimer} unwraps it.
 *
 * @param args what the timer was armed with
 */
public record TimerCallback(@Nullable Object args) {}
