package et.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ExportsTest {
    private final Set<String> exported = Pattern.compile("exports ([\\w.]+)")
            .matcher(Files.readString(Path.of("src/main/java/module-info.java")))
            .results()
            .map(line -> line.group(1))
            .collect(Collectors.toSet());

    ExportsTest() throws IOException {}

    @Test
    void everyPackageIsExportedButTheInternalOnesAndTheProcessor() {
        assertThat(exported)
                .isEqualTo(Product.CLASSES.stream()
                        .map(JavaClass::getPackageName)
                        .filter(name -> !Product.isInternal(name) && !name.equals("et.processor"))
                        .collect(Collectors.toSet()));
    }

    @Test
    void anExportedSignatureShowsOnlyExportedTypesAndTheJdks() {
        List<String> leaks = new ArrayList<>();
        List<JavaClass> api = Product.CLASSES.stream().filter(this::isExported).toList();
        for (JavaClass type : api) {
            type.getSuperclass().ifPresent(parent -> check(type.getName(), parent.getAllInvolvedRawTypes(), leaks));
            Stream.<JavaType>concat(type.getInterfaces().stream(), type.getTypeParameters().stream())
                    .forEach(part -> check(type.getName(), part.getAllInvolvedRawTypes(), leaks));
            for (JavaMember member : type.getMembers()) {
                if (isVisible(member) && !member.getModifiers().contains(JavaModifier.SYNTHETIC)) {
                    check(member.getFullName(), member.getAllInvolvedRawTypes(), leaks);
                }
            }
        }

        assertThat(api).map(JavaClass::getName).contains("et.Et$Builder", "et.core.Entity");
        assertThat(leaks).isEmpty();
    }

    private void check(String signature, Set<JavaClass> shown, List<String> leaks) {
        for (JavaClass type : shown) {
            JavaClass element = type.getBaseComponentType();
            if (!element.isPrimitive() && !element.getName().matches("javax?\\..*") && !isExported(element)) {
                leaks.add(signature + " shows " + element.getName());
            }
        }
    }

    private boolean isExported(JavaClass type) {
        return exported.contains(type.getPackageName())
                && isVisible(type)
                && type.getEnclosingClass().map(this::isExported).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        return !Collections.disjoint(element.getModifiers(), Set.of(JavaModifier.PUBLIC, JavaModifier.PROTECTED));
    }
}
