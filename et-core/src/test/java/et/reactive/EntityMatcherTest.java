package et.reactive;

import static et.reactive.EntityMatcher.allOf;
import static et.reactive.EntityMatcher.anyOf;
import static et.reactive.Parts.unit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import et.Et;
import et.core.World;
import et.reactive.Parts.A;
import et.reactive.Parts.B;
import et.reactive.Parts.C;
import et.reactive.Parts.SubA;
import et.reactive.Parts.Unit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EntityMatcherTest {
    private final World world = Et.builder().start();

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void aMatchHasAllOfSomeAtLeastOneOfOthersAndNoneOfTheRest() {
        Unit ab = unit(world, A.class, B.class);
        Unit a = unit(world, A.class);
        Unit ac = unit(world, A.class, C.class);
        Unit b = unit(world, B.class);

        assertThat(Group.of(world, allOf(A.class, B.class))).containsExactlyInAnyOrder(ab);
        assertThat(Group.of(world, anyOf(B.class, C.class))).containsExactlyInAnyOrder(ab, ac, b);
        assertThat(Group.of(world, allOf(A.class).andAnyOf(B.class, C.class))).containsExactlyInAnyOrder(ab, ac);
        assertThat(Group.of(world, allOf(A.class).andNoneOf(B.class, C.class))).containsExactlyInAnyOrder(a);
    }

    @Test
    void onlyComponentsOfTheExactClassCount() {
        Group group = Group.of(world, allOf(A.class));

        unit(world, SubA.class);
        unit(world).addChild(A.class);

        assertThat(group).isEmpty();
    }

    @Test
    void equalMatchersShareOneGroupInEachWorld() {
        EntityMatcher one = allOf(A.class, B.class).andNoneOf(C.class);
        EntityMatcher other = allOf(B.class, A.class, B.class).andNoneOf(C.class);

        assertThat(one).isEqualTo(other).hasSameHashCodeAs(other);
        assertThat(one).isNotEqualTo(anyOf(A.class, B.class).andNoneOf(C.class));
        assertThat(Group.of(world, one)).isSameAs(Group.of(world, other));
        try (World second = Et.builder().start()) {
            assertThat(Group.of(second, one)).isNotSameAs(Group.of(world, one));
        }
    }

    @Test
    void chainingLeavesTheFirstMatcherAsItWas() {
        EntityMatcher first = allOf(A.class);

        EntityMatcher chained = first.andNoneOf(B.class).andAnyOf(C.class);

        assertThat(first).isEqualTo(allOf(A.class)).isNotEqualTo(chained);
    }

    @Test
    void aSecondNoneOfAddsToTheFirst() {
        unit(world, A.class, B.class);
        unit(world, A.class, C.class);
        Unit plain = unit(world, A.class);

        assertThat(Group.of(world, allOf(A.class).andNoneOf(B.class).andNoneOf(C.class)))
                .containsExactly(plain);
    }

    @Test
    void aSecondAnyOfIsRefusedAsAmbiguous() {
        assertThatIllegalStateException().isThrownBy(() -> anyOf(A.class).andAnyOf(B.class));
    }

    @Test
    void aMatcherNeedsComponentClasses() {
        assertThatIllegalArgumentException().isThrownBy(() -> allOf());
        assertThatIllegalArgumentException().isThrownBy(() -> anyOf(A.class, null));
        assertThatIllegalArgumentException().isThrownBy(() -> Group.of(world, null));
    }
}
