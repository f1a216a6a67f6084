package et.scan.internal;

import org.jspecify.annotations.Nullable;

/** Abandons the work on one class, carrying its mistake to whoever collects them. */
public final class Refusal extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    final transient Mistake mistake;

    public Refusal(Mistake mistake) {
        this(mistake, null);
    }

    public Refusal(Mistake mistake, @Nullable Throwable cause) {
        super(mistake.toString(), cause);
        this.mistake = mistake;
    }
}
