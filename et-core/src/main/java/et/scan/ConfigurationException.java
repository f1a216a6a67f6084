package et.scan;

/** Lists every mistake found in a program's classes, each with its class, cause and remedy. */
public final class ConfigurationException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    /** The message is the whole list. */
    public ConfigurationException(String message) {
        super(message);
    }
}
