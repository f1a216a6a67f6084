package et.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Public, so that its nested samples count as API. */
public class ListingTest {
    abstract static class Hidden implements Runnable {
        @Override
        public void run() {}
    }

    public abstract static sealed class Shape<T extends Number & Comparable<T>> extends Hidden {
        public static final int SIDES = 4;

        protected Shape(String... names) throws IOException {}

        public abstract <R> @Nullable R fold(List<? super T> seen, List<? extends @Nullable R> more);

        void unseen() {}
    }

    public abstract static non-sealed class Square extends Shape<Long> {
        private Square() throws IOException {}
    }

    @Target(ElementType.TYPE)
    public @interface Mark {
        Class<?>[] value() default {String.class};
    }

    @Test
    void aListingShowsAllThatAnotherPackageCanRelyOn() {
        assertThat(Listing.of(List.of(Shape.class, Mark.class, Hidden.class))).hasToString("""
                @Target({TYPE}) public @interface et.api.ListingTest.Mark
                    public abstract Class<?>[] value() default {String.class}

                public abstract static sealed class et.api.ListingTest.Shape<T extends Number & Comparable<T>> \
                implements Runnable permits ListingTest.Square
                    public static final int SIDES = 4
                    protected Shape(String...) throws java.io.IOException
                    public abstract <R> @Nullable R fold(java.util.List<? super T>, java.util.List<? extends @Nullable R>)
                    public void run()
                """);
    }

    @Test
    void aChangeIsReportedWithItsType() {
        Listing old = Listing.parse("""
                public class a.Left
                    public void kept()
                    public void moved()

                public class a.Right
                """);
        Listing built = Listing.parse("""
                public final class a.Left
                    public void kept()

                public class a.Right
                    public void moved()
                """);

        assertThat(old.changesSince(old)).isEmpty();
        assertThat(built.changesSince(old)).isEqualTo("""
                Removed or changed, which breaks programs that use it:
                    a.Left: public class a.Left
                    a.Left: public void moved()
                Added, which every later release has to keep:
                    a.Left: public final class a.Left
                    a.Right: public void moved()
                """);
    }
}
