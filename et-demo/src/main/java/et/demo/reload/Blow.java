package et.demo.reload;

/** A dummy has been struck. How much that hurts is up to the rule in force. */
public record Blow(Dummy target, int force) {}
