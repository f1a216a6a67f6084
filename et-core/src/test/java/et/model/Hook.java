package et.model;

import et.model.Step.Verb;
import java.util.List;

/** The kinds of callback from inside which a script can act. */
enum Hook {
    AWAKE(Verb.CREATE),
    DESERIALIZE(Verb.DETACH, Verb.REATTACH),
    COMPONENT_ADDED(Verb.CREATE, Verb.CREATE),
    ENABLE(Verb.TOGGLE, Verb.TOGGLE),
    DISABLE(Verb.TOGGLE),
    BEFORE_DESTROY(Verb.DISPOSE),
    DESTROY(Verb.DISPOSE),
    UPDATE(Verb.TICK),
    LATE_UPDATE(Verb.TICK),
    LOAD(Verb.LOAD),
    HANDLER(Verb.PUBLISH),
    FILTER(Verb.SUBSCRIBE, Verb.PUBLISH),
    LISTENER(Verb.SUBSCRIBE, Verb.PUBLISH),
    UNHANDLED(Verb.POST, Verb.TICK),
    INVOKE(Verb.INVOKE),
    TASK(Verb.EXECUTE, Verb.TICK),
    TIMER(Verb.ARM, Verb.JUMP, Verb.TICK),
    CANCELLED(Verb.ARM, Verb.SUBSCRIBE, Verb.DETACH, Verb.DISPOSE),
    GROUP(Verb.CREATE, Verb.DISPOSE),
    REACT(Verb.CREATE, Verb.TICK),
    INITIALIZE(Verb.RELOAD),
    EXECUTE(Verb.TICK),
    CLEANUP(Verb.TICK),
    TEAR_DOWN(Verb.RELOAD),
    RELOADED(Verb.RELOAD),
    FAILURE(Verb.TICK);

    /** Steps that are likely to lead to such a callback. */
    final List<Verb> bait;

    Hook(Verb... bait) {
        this.bait = List.of(bait);
    }
}
