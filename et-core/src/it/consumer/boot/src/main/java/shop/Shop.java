package shop;

import et.Et;
import et.core.ManualClock;
import et.core.World;
import game.Main;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

/** Has handlers in both places that a Boot jar keeps classes: its own folder and a nested jar. */
@SpringBootApplication
public class Shop {
    public static void main(String[] args) {
        var clock = new ManualClock(0);
        try (var spring = SpringApplication.run(Shop.class, args);
                World world = Et.builder()
                        .scan("game.rules", "shop")
                        .resolver(type -> spring.getBeanProvider(type).getIfAvailable())
                        .clock(clock)
                        .start()) {
            Main.play(world, clock);
            System.out.println("ledger " + spring.getBean(Ledger.class).damage());
        }
    }
}
