package et.processor;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Finds every use of a field, once javac has resolved the names in a class, and puts it to the {@link FieldRule}. */
final class FieldScanner extends TreePathScanner<@Nullable Void, @Nullable Void> implements TaskListener {
    /*
     * Only "receiver.field" needs a look. A bare name can reach an instance field only from its class, a subclass or
     * something nested in those, and the rule allows all three.
     *
     * This is the one class that needs javac's tree API, so other compilers can run the rest of the processor.
     */
    private final Trees trees;
    private final FieldRule rule;

    private FieldScanner(ProcessingEnvironment environment) {
        trees = Trees.instance(environment);
        rule = new FieldRule(new Mirrors(environment));
    }

    /** Throws {@link IllegalArgumentException} if the environment is not javac's own. */
    static void install(ProcessingEnvironment environment) {
        JavacTask.instance(environment).addTaskListener(new FieldScanner(environment));
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.ANALYZE) {
            return;
        }
        // The event is for one top-level class; the others in its file may be unresolved yet, or already lowered.
        var file = new TreePath(event.getCompilationUnit());
        for (Tree declaration : event.getCompilationUnit().getTypeDecls()) {
            if (declaration instanceof ClassTree type
                    && type.getSimpleName().equals(event.getTypeElement().getSimpleName())) {
                scan(new TreePath(file, declaration), null);
            }
        }
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
        TreePath path = getCurrentPath();
        TypeMirror receiver = trees.getTypeMirror(new TreePath(path, select.getExpression()));
        if (receiver != null && trees.getElement(path) instanceof VariableElement field && rule.guards(field)) {
            rule.check(field, receiver, classesAround(path))
                    .ifPresent(mistake -> trees.printMessage(
                            Diagnostic.Kind.ERROR, mistake.toString(), select, path.getCompilationUnit()));
        }
        return super.visitMemberSelect(select, null);
    }

    private List<TypeElement> classesAround(TreePath path) {
        var classes = new ArrayList<TypeElement>();
        for (TreePath outer = path; outer != null; outer = outer.getParentPath()) {
            if (outer.getLeaf() instanceof ClassTree && trees.getElement(outer) instanceof TypeElement type) {
                classes.add(type);
            }
        }
        return classes;
    }
}
