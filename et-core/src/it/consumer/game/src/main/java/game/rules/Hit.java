package game.rules;

public record Hit(Unit target, int damage) {}
