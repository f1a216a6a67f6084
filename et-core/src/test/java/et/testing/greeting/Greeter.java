package et.testing.greeting;

import et.core.Scene;
import et.event.AEvent;
import et.event.Event;

@Event
class Greeter extends AEvent<Integer> {
    @Override
    protected void run(Scene scene, Integer number) {
        scene.publish("hello " + number);
    }
}
