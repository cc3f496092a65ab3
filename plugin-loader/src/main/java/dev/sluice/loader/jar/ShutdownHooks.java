package dev.sluice.loader.jar;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.TimeUnit;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * The shutdown hooks of one plugin. A hook keeps its class loader for the life of the JVM,
 * libraries such as Hadoop add them unasked, and the JDK cannot list them. So a plugin's calls to
 * {@link Runtime#addShutdownHook} are redirected here as its classes load.
 */
public final class ShutdownHooks {
  private static final String ADD = "addShutdownHook";
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

  private final Set<Thread> hooks = Collections.newSetFromMap(new WeakHashMap<>());

  ShutdownHooks() {}

  /**
   * Stands in for {@code runtime.addShutdownHook(hook)} in a plugin's code. Not for other callers.
   */
  public static void addShutdownHook(Runtime runtime, Thread hook) {
    runtime.addShutdownHook(hook);
    Class<?> caller =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass();
    if (caller.getClassLoader() instanceof PluginClassLoader plugin) {
      plugin.shutdownHooks.remember(hook);
    }
  }

  /** The class with its calls redirected, or the same bytes if it has none. */
  static byte[] redirect(byte[] classFile) {
    if (!new String(classFile, StandardCharsets.ISO_8859_1).contains(ADD)) {
      return classFile;
    }
    ClassReader reader;
    try {
      reader = new ClassReader(classFile);
    } catch (IllegalArgumentException newerThanAsmKnows) {
      return classFile;
    }
    ClassWriter writer = new ClassWriter(0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] thrown) {
            return new Redirection(super.visitMethod(access, name, descriptor, signature, thrown));
          }
        },
        0);
    return writer.toByteArray();
  }

  /** Runs the hooks that are still registered, since for the plugin this is the end. */
  void runNow() {
    long deadline = System.nanoTime() + TIME_TO_FINISH.toNanos();
    try {
      List<Thread> taken =
          remembered().stream().filter(Runtime.getRuntime()::removeShutdownHook).toList();
      taken.forEach(Thread::start);
      for (Thread hook : taken) {
        TimeUnit.NANOSECONDS.timedJoin(hook, deadline - System.nanoTime());
      }
    } catch (IllegalStateException shuttingDown) {
      // The JVM is running them itself.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void remember(Thread hook) {
    hooks.add(hook);
  }

  private synchronized List<Thread> remembered() {
    return List.copyOf(hooks);
  }

  private static final class Redirection extends MethodVisitor {
    Redirection(MethodVisitor next) {
      super(Opcodes.ASM9, next);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      if (owner.equals("java/lang/Runtime") && name.equals(ADD)) {
        super.visitMethodInsn(
            Opcodes.INVOKESTATIC,
            Type.getInternalName(ShutdownHooks.class),
            ADD,
            "(Ljava/lang/Runtime;Ljava/lang/Thread;)V",
            false);
      } else {
        super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
      }
    }
  }
}
