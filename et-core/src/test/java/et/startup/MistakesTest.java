package et.startup;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.World;
import et.core.WorldSingleton;
import et.entity.Journal;
import et.scan.ConfigurationException;
import et.system.InitializeSystem;
import et.system.WorldSystem;
import java.io.IOException;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MistakesTest extends Starting {
    private static final String F = "et.startup.Faulty$";

    @WorldSingleton
    record Connection(Journal journal) implements AutoCloseable {
        @Override
        public void close() {
            journal.note("closed");
        }
    }

    @WorldSystem
    record Connected(Connection connection) implements InitializeSystem {
        @Override
        public void initialize(World world) {
            connection.journal().note("initialised");
        }
    }

    @Test
    void allMistakesComeInOneExceptionEachWithClassCauseAndRemedy() {
        assertThat(refusal(Faulty.Raw.class, Faulty.OfList.class)).hasMessage("""
                2 mistakes
                  1. et.startup.Faulty$OfList handles the generic type java.util.List, whose type arguments are erased at run time.
                     Wrap it in a record without type parameters, and use that as the event.
                  2. et.startup.Faulty$Raw extends the raw type AEvent, so its event is unknown.
                     Name the event class as a type argument of AEvent.""");
    }

    @Test
    void mistakesOfEveryStageAreReportedTogether() {
        Et.Builder builder = builder(
                        Faulty.NoWorldSystem.class,
                        Faulty.RawSystem.class,
                        Faulty.Open.class,
                        Faulty.Burn.class,
                        Faulty.Poison.class,
                        Faulty.Unserved.class,
                        Faulty.Hen.class,
                        Faulty.Throwing.class)
                .scan("et.nowhere");

        assertThat(refusal(builder))
                .hasMessageStartingWith("8 mistakes in package et.nowhere\n")
                .hasMessageContainingAll(
                        "holds no class",
                        "NoWorldSystem",
                        "RawSystem",
                        "$Open",
                        "Poison",
                        "Unserved",
                        "Hen",
                        "Throwing");
    }

    @Test
    void anAnnotationOnTheWrongKindOfClass() {
        only(Faulty.NoEvent.class, "has @Event but is not an AEvent or AAsyncEvent.", "remove the annotation");
        only(Faulty.NoInvoke.class, "has @Invoke but is not an AInvokeHandler, AInvokeFunction or ATimer.");
        only(Faulty.NoObjectSystem.class, "has @ObjectSystem but is not an object system");
        only(Faulty.NoWorldSystem.class, "has @WorldSystem but is not an InitializeSystem");
    }

    @ParameterizedTest
    @ValueSource(classes = {Faulty.Abstract.class, Faulty.Interface.class, Faulty.Enumerated.class})
    void anAnnotationOnAClassThatCannotBeMade(Class<?> culprit) {
        only(culprit, "is abstract, an interface or an enum.", "Move the annotation to a concrete class.");
    }

    @Test
    void aRawSupertypeIsNamedWhereverItStandsInTheChain() {
        only(Faulty.RawMiddle.class, "the raw type Deaf, so its event is unknown", "type argument of Deaf");
        only(Faulty.RawInvoke.class, "the raw type Idle, so its argument is unknown");
        only(Faulty.RawSystem.class, "the raw type Still, so its entity is unknown");
    }

    @Test
    void aGenericEventOrArgument() {
        only(Faulty.OfRawList.class, "the generic type java.util.List", "as the event");
        only(Faulty.InvokeOfList.class, "the generic type java.util.List", "as the argument");
    }

    @Test
    void aTypeLeftOpenIsNeverSilentlyDeaf() {
        only(Faulty.Open.class, "leaves its event open as the type variable E.", "Annotate a subclass");
        only(Faulty.OpenSystem.class, "leaves its entity open as the type variable U.");
    }

    @Test
    void aDuplicateInvokeIdNamesBothClassesAndSparesOtherArguments() {
        assertThat(refusal(Faulty.Poison.class, Faulty.OtherArgument.class, Faulty.Burn.class))
                .hasMessage("""
                1 mistake
                  1. et.startup.Faulty$Burn and et.startup.Faulty$Poison both handle String with @Invoke(7).
                     Give one of them another id.""");
    }

    @Test
    void noUsableConstructor() {
        only(Faulty.Ambiguous.class, "has no usable constructor: it has several", "Keep only one");
        only(Faulty.Unserved.class, "needs a java.util.Random, which nothing supplies", "@WorldSingleton", "resolver");
        only(Faulty.Inner.class, "has no usable constructor", "Make the class static.");
    }

    @Test
    void aBrokenSystemThatServesTheRootIsReportedLikeAnyOther() {
        only(Faulty.UnservedForAll.class, "needs a java.util.Random, which nothing supplies");
    }

    @Test
    void anInstanceThatIsNull() {
        only(Faulty.NullInstance.class, "INSTANCE");
    }

    @Test
    void aResolverThatGivesTheWrongThingOrThrows() {
        var noBean = new NoSuchElementException("no such bean");

        assertThat(refusal(builder(Faulty.Unserved.class).resolver(type -> "dice")))
                .hasMessageContainingAll(F + "Unserved", "java.util.Random, but the resolver gave a java.lang.String");
        assertThat(refusal(builder(Faulty.Unserved.class).resolver(type -> {
                    throw noBean;
                })))
                .hasMessageContainingAll(F + "Unserved", "the resolver threw " + noBean)
                .hasCause(noBean);
    }

    @Test
    void aConstructorCycleIsOneMistakeHoweverManyClassesLeadIntoIt() {
        assertThat(refusal(Faulty.Farmer.class, Faulty.Hen.class, Faulty.Egg.class))
                .hasMessageStartingWith("1 mistake\n")
                .hasMessageContainingAll(
                        "cycle: " + F + "Egg -> " + F + "Hen -> " + F + "Egg.", "world.singleton later");
    }

    @Test
    void whatConstructorsThrowIsKeptWithItsStack() {
        ConfigurationException refusal = refusal(Faulty.Throwing.class, Faulty.ThrowingToo.class);

        assertThat(refusal)
                .hasMessageContaining("The constructor of " + F + "Throwing threw java.io.IOException: no table.")
                .hasCauseInstanceOf(IOException.class);
        assertThat(refusal.getSuppressed()).singleElement().isInstanceOf(ArithmeticException.class);
    }

    @Test
    void aStaticInitialiserThatThrowsIsAMistakeAtEveryStart() {
        only(Faulty.BadStatic.class, "The static initialiser of", "NumberFormatException");
        only(Faulty.BadStatic.class, "missing or broken");
    }

    @Test
    void aFailedStartInitialisesNothingAndClosesWhatItHadMade() {
        assertThat(refusal(Connected.class, Faulty.Throwing.class)).isNotNull();

        assertThat(journal.take()).containsExactly("closed");
    }

    private void only(Class<?> culprit, String... words) {
        assertThat(refusal(culprit))
                .hasMessageStartingWith("1 mistake\n  1. ")
                .hasMessageContaining(culprit.getName())
                .hasMessageContainingAll(words);
    }
}
