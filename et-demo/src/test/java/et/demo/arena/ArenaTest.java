package et.demo.arena;

import static org.assertj.core.api.Assertions.assertThat;

import et.core.World;
import et.demo.aoi.EnteredSight;
import et.demo.aoi.LeftSight;
import et.demo.aoi.Sight;
import et.demo.move.Arrived;
import et.demo.poison.Died;
import et.demo.poison.Health;
import et.demo.poison.Hit;
import et.demo.poison.Poison;
import et.demo.unit.Position;
import et.demo.unit.Unit;
import et.scan.Catalog;
import et.testing.TestWorld;
import et.timer.TimerComponent;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArenaTest {
    private static final Catalog CATALOG = Catalog.scan(Arena.packages());

    private final TestWorld test = start();
    private final World world = test.world();

    @AfterEach
    void close() {
        test.close();
    }

    @Test
    void allBotsHaveEnteredAfterASecond() {
        Arena.open(world, 50, 1);

        test.advance(1000);

        assertThat(world.instances(Unit.class))
                .extracting(Unit::name)
                .hasSize(50)
                .doesNotHaveDuplicates();
    }

    @Test
    void botsMoveMeetCastSufferDieAndRespawn() {
        Arena.open(world, 50, 1);

        test.advance(30_000);

        for (Class<?> event : List.of(Arrived.class, EnteredSight.class, LeftSight.class, Died.class)) {
            assertThat(test.events(event)).as(event.getSimpleName()).hasSizeGreaterThan(20);
        }
        assertThat(test.events(CastSkill.class)).extracting(CastSkill::skill).contains(Skill.values());
        int deaths = test.events(Died.class).size();
        test.advance(Bot.RESPAWN_MILLIS);
        assertThat(test.events(Spawn.class)).hasSize(50 + deaths);
    }

    @Test
    void botsStayOnTheMapSeeTheNineCellsAroundThemAndFightOnlyWhatTheySee() {
        Arena arena = Arena.open(world, 50, 2);

        for (int round = 0; round < 40; round++) {
            test.advance(500);
            List<Unit> units = world.instances(Unit.class).stream().toList();
            for (Unit unit : units) {
                List<Unit> seen = unit.requireComponent(Sight.class).neighbours();
                Unit foe = unit.requireComponent(Bot.class).foe();
                assertThat(unit.position().x()).isBetween(0.0, arena.side);
                assertThat(unit.position().y()).isBetween(0.0, arena.side);
                assertThat(seen)
                        .containsExactlyInAnyOrderElementsOf(units.stream()
                                .filter(other -> other != unit && inSight(unit.position(), other.position()))
                                .toList());
                assertThat(foe == null || seen.contains(foe)).isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {500, 8000})
    void theMapGrowsWithTheCrowdSoThatEachBotHasAboutNineNeighbours(int bots) {
        Arena.open(world, bots, 1);

        test.jump(1000);

        assertThat(world.instances(Sight.class).stream()
                        .mapToInt(sight -> sight.neighbours().size())
                        .average()
                        .orElseThrow())
                .isBetween(7.5, 9.5);
    }

    @Test
    void frostStopsABotForASecondAndDoesNotStack() {
        Unit bot = loneBot();
        Position frozenAt = bot.position();

        bot.publish(new CastSkill(bot, bot, Skill.FROST));
        test.advance(500);
        bot.publish(new CastSkill(bot, bot, Skill.FROST));
        test.advance(499);
        assertThat(bot.position()).isEqualTo(frozenAt);
        assertThat(bot.requireComponent(Bot.class).chargedMillis).isZero();

        test.advance(200);
        assertThat(bot.position()).isNotEqualTo(frozenAt);
        assertThat(bot.requireComponent(Bot.class).chargedMillis).isPositive();
    }

    @Test
    void venomHurtsForThreeSecondsAndWearsOff() {
        Unit bot = loneBot();
        test.frameMillis(10);

        bot.publish(new CastSkill(bot, bot, Skill.VENOM));
        test.advance(10_000);

        assertThat(bot.hasComponent(Poison.class)).isFalse();
        assertThat(bot.requireComponent(Health.class).points()).isEqualTo(Bot.HIT_POINTS - Skill.VENOM.damage - 9 * 3);
    }

    @Test
    void aBotThatDiesWithBuffsLeavesOnlyItsRespawnAndComesBackWhole() {
        Unit bot = loneBot();
        bot.publish(new CastSkill(bot, bot, Skill.VENOM));
        bot.publish(new Hit(bot, bot.requireComponent(Health.class).points() - 1));

        bot.publish(new CastSkill(bot, bot, Skill.FROST));
        assertThat(bot.isDisposed()).isTrue();
        assertThat(TimerComponent.of(world).pending()).isOne();
        test.advance(Bot.RESPAWN_MILLIS);

        assertThat(world.instances(Unit.class)).singleElement().satisfies(again -> {
            assertThat(again.name()).isEqualTo(bot.name());
            assertThat(again.requireComponent(Health.class).points()).isEqualTo(Bot.HIT_POINTS);
        });
    }

    @Test
    void oneSeedGivesOneFight() {
        assertThat(deathsWithSeed(7)).isNotEmpty().isEqualTo(deathsWithSeed(7)).isNotEqualTo(deathsWithSeed(8));
    }

    @Test
    void disposingTheMapInMidFightLeavesNoTimer() {
        Arena arena = Arena.open(world, 50, 1);
        test.advance(15_000);

        arena.scene().dispose();

        assertThat(TimerComponent.of(world).pending()).isZero();
    }

    private static TestWorld start() {
        return TestWorld.start(builder -> builder.catalog(CATALOG)).frameMillis(33);
    }

    private Unit loneBot() {
        Arena.open(world, 1, 1);
        test.advance(1000);
        return world.instances(Unit.class).iterator().next();
    }

    private static List<String> deathsWithSeed(long seed) {
        try (TestWorld fight = start()) {
            Arena.open(fight.world(), 20, seed);
            fight.advance(20_000);
            return fight.events(Died.class).stream()
                    .map(died -> died.unit().name())
                    .toList();
        }
    }

    private static boolean inSight(Position one, Position other) {
        return Math.abs((int) (one.x() / 10) - (int) (other.x() / 10)) <= 1
                && Math.abs((int) (one.y() / 10) - (int) (other.y() / 10)) <= 1;
    }
}
