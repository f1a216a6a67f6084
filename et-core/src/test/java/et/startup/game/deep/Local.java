package et.startup.game.deep;

import et.core.Scene;
import et.entity.Journal;
import et.event.AEvent;
import et.event.Event;

@Event
class Local extends AEvent<Journal> {
    Local(Journal journal) {
        journal.note("made Local");
    }

    @Override
    protected void run(Scene scene, Journal journal) {
        journal.note("ran Local");
    }
}
