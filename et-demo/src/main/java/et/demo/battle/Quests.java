package et.demo.battle;

import et.core.Scene;
import et.core.WorldSingleton;
import et.event.AEvent;
import et.event.Event;
import et.event.EventSystem;

/** Quests to collect gold, whose reward is gold, which may complete the next one. */
@WorldSingleton
final class Quests {
    private static final int FIRST_GOAL = 100;
    private static final int LAST_GOAL = 200;
    private static final int REWARD = 50;

    private final Story story;
    private int gold;
    private int goal = FIRST_GOAL;
    private boolean rewardOnItsWay;

    Quests(Story story) {
        this.story = story;
    }

    int gold() {
        return gold;
    }

    boolean isRewardOnItsWay() {
        return rewardOnItsWay;
    }

    private void collect(Scene scene, int amount) {
        gold += amount;
        story.tell(scene.world(), "  purse: " + gold + " gold");
        rewardOnItsWay = gold >= goal && goal <= LAST_GOAL;
        if (rewardOnItsWay) {
            story.tell(scene.world(), "  quest: collect " + goal + " gold is complete");
            goal += REWARD;
            // Publishing would re-enter this handler. Posting gives each link of the chain its own frame.
            EventSystem.of(scene).post(scene, new GoldGained(REWARD));
        }
    }

    record GoldGained(int amount) {}

    @Event
    static final class CollectGold extends AEvent<GoldGained> {
        private final Quests quests;

        CollectGold(Quests quests) {
            this.quests = quests;
        }

        @Override
        protected void run(Scene scene, GoldGained gained) {
            quests.collect(scene, gained.amount());
        }
    }
}
