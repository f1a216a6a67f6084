package shop;

import et.core.Scene;
import et.event.AEvent;
import et.event.Event;
import game.rules.Hit;

@Event
final class RecordHit extends AEvent<Hit> {
    private final Ledger ledger;

    RecordHit(Ledger ledger) {
        this.ledger = ledger;
    }

    @Override
    protected void run(Scene scene, Hit hit) {
        ledger.add(hit.damage());
    }
}
