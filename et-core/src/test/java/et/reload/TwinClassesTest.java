package et.reload;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.reload.Builds.Form;
import et.scan.ConfigurationException;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class TwinClassesTest extends WithBuild {
    @Test
    void aHandlerFromTwoLoadersIsRefusedInsteadOfRunningTwice() throws IOException {
        startFrom(Form.JAR);
        Et.Builder builder = Et.builder().catalog(world.catalog()).catalog(code.load());

        assertThatThrownBy(builder::start)
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(Builds.PACKAGE, "two class loaders", "out of the builder's own scan");
    }
}
