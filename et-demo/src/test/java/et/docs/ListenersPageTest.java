package et.docs;

import static org.assertj.core.api.Assertions.assertThat;

import et.Et;
import et.core.Entity;
import et.core.World;
import et.event.EventSystem;
import et.event.ListenerContainer;
import et.event.Routed;
import et.event.Subscription;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ListenersPageTest {
    static final int FIREBALL = 101;

    static class Quest extends Entity {
        int progress;
    }

    record Chat(String text) {}

    record CastSkill(long casterId, int skill, int power) implements Routed {
        @Override
        public long subjectId() {
            return casterId;
        }

        @Override
        public int childType() {
            return skill;
        }
    }

    private final World world = Et.builder().start();
    private final EventSystem events = EventSystem.of(world);
    private final Quest quest = world.root().addChild(Quest.class);
    private final List<String> lines = new ArrayList<>();
    private final long bossId = 7;

    @AfterEach
    void closeWorld() {
        world.close();
    }

    @Test
    void aListenerHearsUntilItIsClosed() {
        Subscription subscription = events.subscribe(Chat.class, chat -> lines.add(chat.text()));
        events.publish(world.root(), new Chat("hello"));
        subscription.close();

        events.publish(world.root(), new Chat("anyone?"));
        assertThat(lines).containsExactly("hello");
    }

    @Test
    void aQuestCountsTheBosssStrongFireballs() {
        events.on(CastSkill.class)
                .subject(bossId)
                .childType(FIREBALL)
                .filter(cast -> cast.power() > 50)
                .owner(quest)
                .subscribe(cast -> quest.progress++);

        quest.publish(new CastSkill(bossId, FIREBALL, 60));
        quest.publish(new CastSkill(bossId, FIREBALL, 50));
        quest.publish(new CastSkill(8, FIREBALL, 60));
        assertThat(quest.progress).isOne();
    }

    @Test
    void aQuestWaitsForOneCast() {
        CompletableFuture<CastSkill> nextCast =
                events.on(CastSkill.class).subject(bossId).owner(quest).next();
        nextCast.thenAccept(cast -> quest.progress = cast.power());

        quest.publish(new CastSkill(bossId, FIREBALL, 60));
        assertThat(quest.progress).isEqualTo(60);
    }

    @Test
    void aContainerNeedsNoWorld() {
        var onRename = new ListenerContainer<String>();
        Consumer<String> show = lines::add;
        onRename.add(show);
        onRename.publish("Ada");
        onRename.remove(show);

        onRename.publish("Grace");
        assertThat(lines).containsExactly("Ada");
    }
}
