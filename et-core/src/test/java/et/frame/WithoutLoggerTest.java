package et.frame;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.support.Jvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class WithoutLoggerTest {
    public static void main(String[] args) {
        try (World world = Et.builder().start()) {
            world.execute(() -> {
                throw new IllegalStateException("the task broke");
            });
            world.tick();
        }
    }

    @Test
    void aFailureIsPrintedWhenTheLogGoesNowhere() throws Exception {
        String noProvider = "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider";

        assertThat(Jvm.run(noProvider, WithoutLoggerTest.class))
                .contains("WithoutLoggerTest::lambda failed", "IllegalStateException: the task broke");
    }
}
