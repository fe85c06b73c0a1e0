package dev.rowbot.cli.link;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V17;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * One lambda, in the terms of {@link java.lang.invoke.LambdaMetafactory}, as a class that holds what it captures. That class calls a
 * bridge in the host, because the body is private there.
 *
 * @param factory takes the captured values and returns the interface
 * @param erased the interface's method as it is declared
 * @param specific the same with this lambda's type arguments
 */
record Lambda(
        String host,
        boolean inInterface,
        int number,
        Type factory,
        String method,
        Type erased,
        Type specific,
        Handle body) {
    static final String FACTORY = "of$";

    String className() {
        return host + "$$Linked" + number;
    }

    /** Whether it boxes, unboxes or widens. The few that do are left to Java. */
    boolean convertsPrimitives() {
        List<Type> given = arguments(factory, erased);
        List<Type> taken = arguments(Type.getMethodType(body.getDesc()));
        List<Type> afterReceiver = given.subList(given.size() - taken.size(), given.size());
        Type result = constructs() ? Type.getObjectType(body.getOwner()) : Type.getReturnType(body.getDesc());
        return IntStream.range(0, taken.size()).anyMatch(at -> differ(afterReceiver.get(at), taken.get(at)))
                || (erased.getReturnType().getSort() != Type.VOID && differ(result, erased.getReturnType()));
    }

    void addBridgeTo(ClassVisitor type) {
        int access = ACC_STATIC | ACC_SYNTHETIC | (inInterface ? ACC_PUBLIC : 0);
        MethodVisitor code = type.visitMethod(access, bridgeName(), bridgeDescriptor(), null, null);
        if (constructs()) {
            code.visitTypeInsn(NEW, body.getOwner());
            code.visitInsn(DUP);
        }
        load(code, 0, arguments(factory, specific));
        int invoke = switch (body.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> INVOKESPECIAL;
        };
        code.visitMethodInsn(invoke, body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        cast(code, erased.getReturnType());
        end(code, erased.getReturnType());
    }

    byte[] toClass() {
        var type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        String[] interfaces = {factory.getReturnType().getInternalName()};
        type.visit(V17, ACC_FINAL | ACC_SYNTHETIC, className(), null, "java/lang/Object", interfaces);

        MethodVisitor constructor = type.visitMethod(ACC_PRIVATE, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        end(constructor, Type.VOID_TYPE);

        MethodVisitor create = type.visitMethod(ACC_STATIC, FACTORY, factory.getDescriptor(), null, null);
        create.visitTypeInsn(NEW, className());
        create.visitInsn(DUP);
        create.visitMethodInsn(INVOKESPECIAL, className(), "<init>", "()V", false);
        MethodVisitor call = type.visitMethod(ACC_PUBLIC, method, erased.getDescriptor(), null, null);
        int slot = 0;
        for (Type captured : factory.getArgumentTypes()) {
            String field = "captured" + slot;
            type.visitField(ACC_PRIVATE, field, captured.getDescriptor(), null, null);
            create.visitInsn(DUP);
            create.visitVarInsn(captured.getOpcode(ILOAD), slot);
            create.visitFieldInsn(PUTFIELD, className(), field, captured.getDescriptor());
            call.visitVarInsn(ALOAD, 0);
            call.visitFieldInsn(GETFIELD, className(), field, captured.getDescriptor());
            slot += captured.getSize();
        }
        end(create, factory.getReturnType());
        load(call, 1, arguments(erased));
        call.visitMethodInsn(INVOKESTATIC, host, bridgeName(), bridgeDescriptor(), inInterface);
        end(call, erased.getReturnType());
        return type.toByteArray();
    }

    private boolean constructs() {
        return body.getTag() == H_NEWINVOKESPECIAL;
    }

    private String bridgeName() {
        return "linked$" + number;
    }

    private String bridgeDescriptor() {
        return Type.getMethodDescriptor(
                erased.getReturnType(), arguments(factory, erased).toArray(Type[]::new));
    }

    private static List<Type> arguments(Type... methods) {
        return Stream.of(methods)
                .flatMap(method -> Stream.of(method.getArgumentTypes()))
                .toList();
    }

    private static void load(MethodVisitor code, int firstSlot, List<Type> types) {
        int slot = firstSlot;
        for (Type type : types) {
            code.visitVarInsn(type.getOpcode(ILOAD), slot);
            cast(code, type);
            slot += type.getSize();
        }
    }

    private static void cast(MethodVisitor code, Type type) {
        if (isReference(type)) {
            code.visitTypeInsn(CHECKCAST, type.getInternalName());
        }
    }

    private static void end(MethodVisitor code, Type result) {
        code.visitInsn(result.getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    private static boolean differ(Type one, Type other) {
        return !one.equals(other) && !(isReference(one) && isReference(other));
    }

    private static boolean isReference(Type type) {
        return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
    }
}
