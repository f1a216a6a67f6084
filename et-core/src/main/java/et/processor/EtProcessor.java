package et.processor;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Reports at compile time the mistakes that would stop a world from starting, in the same words. It generates nothing.
 *
 * <p>{@code -Aet.strict=true} also restricts who may touch the fields of an entity.
 */
public final class EtProcessor extends AbstractProcessor {
    private static final String STRICT = "et.strict";

    /*
     * Under -Xlint:processing, javac warns of every annotation that no processor claims, but only once it has found a
     * processor. Being on a class path must not break a -Werror build, so we claim everything when javac found us by
     * itself and there is nobody to take it from. Otherwise we claim nothing: that would starve the processors after us.
     */
    private final boolean claimsEverything = isBeingDiscovered() && isTheOnlyProcessor();

    /** Names, because a compiler may replace its elements between rounds. */
    private final Set<String> compiled = new LinkedHashSet<>();

    /** For the compiler to call. */
    public EtProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        // A handler that lacks its annotation has nothing else by which to find it.
        return Set.of("*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return Set.of(STRICT);
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        if (isStrict(environment.getOptions())) {
            try {
                FieldScanner.install(environment);
            } catch (IllegalArgumentException | NoClassDefFoundError notJavac) {
                environment
                        .getMessager()
                        .printMessage(
                                Diagnostic.Kind.WARNING,
                                "Strict mode is off: this compiler does not show method bodies to a processor."
                                        + " Build with javac to check entity fields.");
            }
        }
    }

    @Override
    @SuppressWarnings("DoNotClaimAnnotations") // see claimsEverything
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement type : ElementFilter.typesIn(round.getRootElements())) {
            compiled.add(type.getQualifiedName().toString());
        }
        // Only the last round sees the classes that other processors generate.
        if (round.processingOver()) {
            new HandlerCheck(processingEnv).check(compiled);
        }
        return claimsEverything;
    }

    private boolean isStrict(Map<String, String> options) {
        if (!options.containsKey(STRICT)) {
            return false;
        }
        String value = options.get(STRICT);
        if (value == null || value.strip().equalsIgnoreCase("true")) {
            return true;
        }
        if (!value.strip().equalsIgnoreCase("false")) {
            processingEnv
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, "-A" + STRICT + " is \"" + value + "\". Pass true or false.");
        }
        return false;
    }

    private static boolean isBeingDiscovered() {
        return StackWalker.getInstance()
                .walk(frames ->
                        frames.anyMatch(frame -> frame.getClassName().startsWith(ServiceLoader.class.getName())));
    }

    private static boolean isTheOnlyProcessor() {
        ClassLoader loader = EtProcessor.class.getClassLoader();
        // A program that has us on its own class path is running javac, whose processor path we cannot see from here.
        if (loader == ClassLoader.getSystemClassLoader()) {
            return false;
        }
        try {
            return ServiceLoader.load(Processor.class, loader).stream()
                    .allMatch(provider -> provider.type() == EtProcessor.class);
        } catch (ServiceConfigurationError | LinkageError brokenNeighbour) {
            return false;
        }
    }
}
