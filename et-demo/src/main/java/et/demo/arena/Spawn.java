package et.demo.arena;

/** Asks for a bot to enter the arena, for the first time or after its death. */
public record Spawn(String name) {}
