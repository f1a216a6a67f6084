package et.demo.session;

import et.core.Entity;
import et.system.AwakeSystem1;
import et.system.ObjectSystem;

/** A network connection. It is dropped unless it logs in soon. */
public final class Session extends Entity {
    private String address = "";

    public String address() {
        return address;
    }

    public void logIn() {
        removeComponent(AcceptTimeout.class);
    }

    @ObjectSystem
    static final class Awake implements AwakeSystem1<Session, String> {
        @Override
        public void awake(Session self, String address) {
            self.address = address;
            self.addComponent(AcceptTimeout.class);
        }
    }
}
