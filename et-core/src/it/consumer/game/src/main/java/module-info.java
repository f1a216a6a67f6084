module game {
    requires et.core;

    opens game.rules to et.core;
}
