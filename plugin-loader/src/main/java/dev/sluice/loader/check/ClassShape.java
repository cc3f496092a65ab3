package dev.sluice.loader.check;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.Type;

/**
 * What linking needs to know of a class. Names are internal ones, with slashes.
 *
 * @param supertypes the superclass and the direct interfaces
 * @param members the access flags of each declared method and field
 */
record ClassShape(String name, int access, List<String> supertypes, Map<Member, Integer> members) {
  /** The members of a host's class that a plugin can reach. */
  static ClassShape of(Class<?> type) {
    List<String> supertypes = new ArrayList<>();
    supertypes.add(
        Type.getInternalName(Objects.requireNonNullElse(type.getSuperclass(), Object.class)));
    for (Class<?> implemented : type.getInterfaces()) {
      supertypes.add(Type.getInternalName(implemented));
    }
    Map<Member, Integer> members = new HashMap<>();
    for (Method method : type.getDeclaredMethods()) {
      members.put(
          new Member(method.getName(), Type.getMethodDescriptor(method)), method.getModifiers());
    }
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      members.put(
          new Member("<init>", Type.getConstructorDescriptor(constructor)),
          constructor.getModifiers());
    }
    for (Field field : type.getDeclaredFields()) {
      members.put(
          new Member(field.getName(), Type.getDescriptor(field.getType())), field.getModifiers());
    }
    for (Iterator<Integer> flags = members.values().iterator(); flags.hasNext(); ) {
      if ((flags.next() & (Modifier.PUBLIC | Modifier.PROTECTED)) == 0) {
        flags.remove();
      }
    }
    return new ClassShape(Type.getInternalName(type), type.getModifiers(), supertypes, members);
  }
}
