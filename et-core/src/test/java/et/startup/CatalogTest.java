package et.startup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import et.Et;
import et.core.World;
import et.event.Event;
import et.event.Invoke;
import et.scan.Catalog;
import et.scan.ConfigurationException;
import et.startup.game.Handlers;
import et.startup.gamer.Neighbour;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Test;

class CatalogTest extends Starting {
    private static final Catalog GAME = Catalog.scan("et.startup.game");

    @interface Forgotten {}

    @Retention(RetentionPolicy.RUNTIME)
    @Event(order = -1)
    @interface Urgent {}

    @Urgent
    static final class Zealot extends Signer {}

    @Event
    static final class Ordinary extends Signer {}

    @Test
    void aScanListsThePackageAndItsSubpackagesByNameWithoutAnnotationTypes() {
        assertThat(GAME.allTypes())
                .map(type -> type.getName().substring("et.startup.game.".length()))
                .containsExactly(
                        "Handlers",
                        "Handlers$Hidden",
                        "Handlers$Items",
                        "Handlers$Recorded",
                        "Handlers$Skills",
                        "deep.Local");
        assertThat(GAME).hasToString("Catalog of 6 classes");
    }

    @Test
    void overlappingPackagesListEachClassOnce() {
        assertThat(Catalog.scan("et.startup.gamer", "et.startup.game.deep", " et.startup.game ")
                        .allTypes())
                .hasSize(7)
                .containsAll(GAME.allTypes())
                .endsWith(Neighbour.class);
    }

    @Test
    void handlersOfAnyVisibilityAreCreatedOnceAndRun() {
        World world = start(builder().scan("et.startup.game"));
        assertThat(journal.take()).containsExactly("made Hidden", "made Recorded", "made Local");

        world.root().publish(journal);
        world.tick();

        assertThat(journal.take()).containsExactly("ran Hidden", "ran Local", "ran Recorded");
    }

    @Test
    void neitherScanningNorStartingInitialisesAClassThatIsNoHandler() {
        start(builder().catalog(GAME)).tick();

        // Only the first attempt to initialise a class gives this error.
        for (Class<?> table : GAME.typesAnnotatedWith(Handlers.Table.class)) {
            assertThatThrownBy(() -> Class.forName(table.getName())).isInstanceOf(ExceptionInInitializerError.class);
        }
    }

    @Test
    void aUsersOwnAnnotationIsFoundDirectlyOrOnAnotherAnnotation() {
        assertThat(GAME.typesAnnotatedWith(Handlers.Table.class))
                .map(Class::getSimpleName)
                .containsExactly("Items", "Skills");
        assertThat(GAME.typesAnnotatedWith(Handlers.SkillTable.class))
                .map(Class::getSimpleName)
                .containsExactly("Skills");
        assertThat(GAME.typesAnnotatedWith(Invoke.class)).isEmpty();
    }

    @Test
    void anAnnotationThatCarriesEventMakesAHandler() {
        assertThat(signatures(start(Ordinary.class, Zealot.class))).containsExactly("Zealot", "Ordinary");
    }

    @Test
    void anAnnotationThatIsNotKeptAtRunTimeIsRefusedRatherThanNeverFound() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GAME.typesAnnotatedWith(Forgotten.class))
                .withMessageContainingAll("Forgotten is not kept at run time", "RetentionPolicy.RUNTIME");
        assertThatIllegalArgumentException().isThrownBy(() -> GAME.typesAnnotatedWith(Override.class));
    }

    @Test
    void aTypeIsFoundByItsFullNameAndAShortOneGetsAHint() {
        assertThat(GAME.type("et.startup.game.Handlers")).isEqualTo(Handlers.class);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> GAME.type("Items"))
                .withMessage("The catalog has no class Items. Did you mean et.startup.game.Handlers$Items?");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GAME.type("Local"))
                .withMessageContaining("deep.Local?");
        assertThatIllegalArgumentException().isThrownBy(() -> GAME.type("cal")).withMessageContaining("full name");
    }

    @Test
    void aCatalogCannotBeChanged() {
        Class<?>[] classes = {String.class, Integer.class, String.class};
        Catalog catalog = Catalog.of(classes);
        classes[1] = Long.class;

        assertThat(catalog.allTypes()).containsExactly(Integer.class, String.class);
        assertThatThrownBy(catalog.allTypes()::clear).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void worldsShareACatalogButNoHandler() {
        World first = start(builder().catalog(GAME));
        World second = start(builder().catalog(GAME));

        assertThat(first.catalog()).isSameAs(GAME).isSameAs(second.catalog());
        assertThat(journal.take("made")).filteredOn("Local"::equals).hasSize(2);
    }

    @Test
    void scansClassesAndCatalogsAddUpAndAClassInSeveralCountsOnce() {
        World world = start(builder(Ordinary.class)
                .register(Ordinary.class)
                .scan("et.startup.game.deep")
                .scan("et.startup.gamer")
                .catalog(GAME)
                .catalog(Catalog.of(Zealot.class)));

        assertThat(signatures(world)).containsExactly("Zealot", "Ordinary", "ran Hidden", "ran Local");
        assertThat(world.catalog().allTypes()).contains(Neighbour.class).hasSize(9);
    }

    @Test
    void aPackageThatHoldsNoClassIsAMistakeEvenBesideOneThatDoes() {
        assertThatThrownBy(() -> Catalog.scan("et.startup.game", "et.startup.gam"))
                .isInstanceOf(ConfigurationException.class)
                .hasMessage("""
                        1 mistake in packages et.startup.game, et.startup.gam
                          1. The scanned package et.startup.gam holds no class.
                             Check its spelling, and that its classes are on the class path.""");
    }

    @Test
    void aScanOfEverythingIsRefused() {
        assertThatIllegalArgumentException().isThrownBy(Et::start).withMessageContaining("needs a package");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Catalog.scan(" "))
                .withMessageContaining("needs a package");
    }
}
