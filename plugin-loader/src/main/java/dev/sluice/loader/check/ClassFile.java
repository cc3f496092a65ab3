package dev.sluice.loader.check;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * One class of a plugin. All that it links to is in its constant pool, so its code is never parsed,
 * which is most of the cost of reading a class.
 */
final class ClassFile {
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;
  private static final int METHOD_TYPE = 16;
  private static final int INVOKE_DYNAMIC = 18;
  private static final int MAJOR_VERSION_AT = 6;
  private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

  /** Receives the links of a class. */
  interface Links {
    void toClass(String name);

    void toDescriptor(String descriptor);

    void toMember(String owner, Member member);

    /** A lambda, or another dynamic call site, with the method that it implements. */
    void toCallSite(Member site);
  }

  private final byte[] bytes;
  private final int javaVersion;
  private @Nullable ClassReader reader;

  /** Takes the bytes over. */
  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (header.getInt(0) != 0xCAFEBABE) {
      throw new IllegalArgumentException("It is not a class file");
    }
    javaVersion = header.getChar(MAJOR_VERSION_AT) - MAJOR_VERSION_OF_JAVA_0;
    // ASM refuses versions later than its own, though the parts that are read here stay the same.
    header.putChar(MAJOR_VERSION_AT, (char) Opcodes.V17);
  }

  int javaVersion() {
    return javaVersion;
  }

  boolean mentionsSpi() {
    return new String(bytes, StandardCharsets.ISO_8859_1).contains(HostApi.SPI);
  }

  ClassShape shape() {
    Map<Member, Integer> members = new HashMap<>();
    ClassReader in = reader();
    in.accept(
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access, String name, String descriptor, String signature, Object value) {
            members.put(new Member(name, descriptor), access);
            return null;
          }

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            members.put(new Member(name, descriptor), access);
            return null;
          }
        },
        ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    List<String> supertypes = new ArrayList<>(Arrays.asList(in.getInterfaces()));
    supertypes.add(0, Objects.requireNonNullElse(in.getSuperName(), "java/lang/Object"));
    return new ClassShape(in.getClassName(), in.getAccess(), supertypes, members);
  }

  void visit(Links links) {
    ClassReader in = reader();
    char[] buffer = new char[in.getMaxStringLength()];
    for (int item = 1; item < in.getItemCount(); item++) {
      // The slot after a long or a double is unused, and has no offset.
      int at = in.getItem(item);
      switch (at == 0 ? 0 : in.readByte(at - 1)) {
        case CLASS -> links.toClass(in.readUTF8(at, buffer));
        case METHOD_TYPE -> links.toDescriptor(in.readUTF8(at, buffer));
        case NAME_AND_TYPE -> links.toDescriptor(in.readUTF8(at + 2, buffer));
        case FIELD, METHOD, INTERFACE_METHOD ->
            links.toMember(in.readClass(at, buffer), member(in, at, buffer));
        case INVOKE_DYNAMIC -> links.toCallSite(member(in, at, buffer));
        default -> {}
      }
    }
  }

  private static Member member(ClassReader in, int at, char[] buffer) {
    int nameAndType = in.getItem(in.readUnsignedShort(at + 2));
    return new Member(in.readUTF8(nameAndType, buffer), in.readUTF8(nameAndType + 2, buffer));
  }

  private ClassReader reader() {
    if (reader == null) {
      reader = new ClassReader(bytes);
    }
    return reader;
  }
}
