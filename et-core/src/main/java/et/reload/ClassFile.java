package et.reload;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a class file says before it is loaded. The layout is that of the JVM specification, chapter 4.
 *
 * @param references the names of the classes that it uses
 * @param hasCompileErrors whether an IDE's compiler has put a throw in the place of code that does not compile
 */
record ClassFile(List<String> references, boolean hasCompileErrors) {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;

    /** Throws if the bytes end early or are no class file. */
    static ClassFile read(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        if (in.readInt() != MAGIC) {
            throw new IOException("It does not begin as a class file does");
        }
        in.skipNBytes(4); // The version.
        Map<Integer, String> texts = new HashMap<>();
        List<Integer> classes = new ArrayList<>();
        int constants = in.readUnsignedShort();
        for (int index = 1; index < constants; index++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case UTF8 -> texts.put(index, in.readUTF());
                case CLASS -> classes.add(in.readUnsignedShort());
                case LONG, DOUBLE -> {
                    in.skipNBytes(8);
                    index++;
                }
                default -> in.skipNBytes(lengthOfConstant(tag));
            }
        }
        in.skipNBytes(6); // The modifiers, the class and its superclass.
        in.skipNBytes(2L * in.readUnsignedShort()); // The interfaces.
        skipMembers(in); // The fields.
        skipMembers(in); // The methods.
        skipAttributes(in);
        return new ClassFile(
                classes.stream()
                        .map(index -> className(texts.getOrDefault(index, "")))
                        .toList(),
                texts.values().stream().anyMatch(text -> text.startsWith("Unresolved compilation problem")));
    }

    private static int lengthOfConstant(int tag) throws IOException {
        return switch (tag) {
            case 8, 16, 19, 20 -> 2; // String, MethodType, Module, Package
            case 15 -> 3; // MethodHandle
            case 3, 4, 9, 10, 11, 12, 17, 18 -> 4; // Integer, Float, and those that are two indexes
            default -> throw new IOException("It has a constant of the unknown kind " + tag);
        };
    }

    private static void skipMembers(DataInputStream in) throws IOException {
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            in.skipNBytes(6);
            skipAttributes(in);
        }
    }

    private static void skipAttributes(DataInputStream in) throws IOException {
        for (int left = in.readUnsignedShort(); left > 0; left--) {
            in.skipNBytes(2);
            in.skipNBytes(Integer.toUnsignedLong(in.readInt()));
        }
    }

    /** An array, such as {@code [[Lgame/Unit;}, stands for its element. */
    private static String className(String internal) {
        return internal.replaceAll("^\\[+L|;$", "").replace('/', '.');
    }
}
