package dev.rowbot.cli.link;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Turns rowbot's lambdas into plain classes. Java links each lambda at its first use, which no class archive spares it, and a
 * turn uses 400 of them before its first request. The library's own jars are not touched.
 */
public final class Linker extends ClassVisitor {
    private final Map<String, byte[]> classes = new HashMap<>();
    private final ClassReader host;

    private Linker(ClassReader host, ClassWriter linked) {
        super(ASM9, linked);
        this.host = host;
    }

    /** Takes the jar to read and the jar to write. */
    public static void main(String[] jars) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Files.copy(Path.of(jars[0]), Path.of(jars[1])));
                Stream<Path> files = Files.walk(jar.getPath("dev/rowbot"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                for (var linked : link(Files.readAllBytes(file)).entrySet()) {
                    Files.write(jar.getPath(linked.getKey() + ".class"), linked.getValue());
                }
            }
        }
    }

    /** Returns the class and those of its lambdas, by their internal names. */
    static Map<String, byte[]> link(byte[] original) {
        var host = new ClassReader(original);
        var linked = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        var linker = new Linker(host, linked);
        host.accept(linker, 0);
        linker.classes.put(host.getClassName(), linked.toByteArray());
        return linker.classes;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String generic, String[] thrown) {
        return new MethodVisitor(ASM9, super.visitMethod(access, name, descriptor, generic, thrown)) {
            @Override
            public void visitInvokeDynamicInsn(String method, String factory, Handle bootstrap, Object... arguments) {
                if (!bootstrap.getName().equals("metafactory") || !replace(mv, method, factory, List.of(arguments))) {
                    super.visitInvokeDynamicInsn(method, factory, bootstrap, arguments);
                }
            }
        };
    }

    private boolean replace(MethodVisitor code, String method, String factory, List<Object> arguments) {
        var lambda = new Lambda(
                host.getClassName(),
                (host.getAccess() & ACC_INTERFACE) != 0,
                classes.size(),
                Type.getMethodType(factory),
                method,
                (Type) arguments.get(0),
                (Type) arguments.get(2),
                (Handle) arguments.get(1));
        if (lambda.convertsPrimitives()) {
            return false;
        }
        lambda.addBridgeTo(cv);
        classes.put(lambda.className(), lambda.toClass());
        code.visitMethodInsn(INVOKESTATIC, lambda.className(), Lambda.FACTORY, factory, false);
        return true;
    }
}
