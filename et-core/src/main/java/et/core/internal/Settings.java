package et.core.internal;

import et.core.Failure;
import java.time.InstantSource;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** What the builder decides about a world. A null {@code idGenerator} or {@code onFailure} means the default. */
public record Settings(
        InstantSource clock,
        Function<Class<?>, @Nullable Object> resolver,
        @Nullable LongSupplier idGenerator,
        @Nullable Consumer<Failure> onFailure,
        int inboxCapacity,
        int maxPublishDepth,
        boolean spawned) {}
