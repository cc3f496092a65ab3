package dev.sluice.loader.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sluice.spi.ConnectorProvider;
import dev.sluice.spi.SluiceException;
import dev.sluice.spi.data.Batch;
import dev.sluice.spi.data.ConstantVector;
import dev.sluice.spi.data.LoadedBatch;
import dev.sluice.spi.data.Selection;
import dev.sluice.spi.data.Vector;
import dev.sluice.spi.scan.Scan;
import dev.sluice.spi.scan.ScanRequest;
import dev.sluice.spi.scan.Scanner;
import dev.sluice.spi.scan.Split;
import dev.sluice.spi.scan.SplitBatch;
import dev.sluice.spi.scan.SplitSource;
import dev.sluice.spi.table.TableDefinition;
import dev.sluice.spi.table.TableName;
import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import dev.sluice.spi.write.Write;
import dev.sluice.spi.write.Writer;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Walks every method of every interface that a provider leads to, by reflection, so that a method
 * or a type that is added to the SPI fails here until it is wrapped.
 */
class ForwardingTest {
  private static final ClassLoader PLUGIN = new ClassLoader("plugin", null) {};
  private static final Column COLUMN = new Column("c", Type.INT);
  private static final TableName NAME = new TableName("s", "t");
  private static final Map<Class<?>, Object> VALUES =
      Map.ofEntries(
          Map.entry(int.class, 3),
          Map.entry(long.class, 4L),
          Map.entry(boolean.class, true),
          Map.entry(String.class, "text"),
          Map.entry(byte[].class, new byte[] {1}),
          Map.entry(List.class, List.of("item")),
          Map.entry(Column.class, COLUMN),
          Map.entry(TableName.class, NAME),
          Map.entry(TableDefinition.class, TableDefinition.of(NAME, List.of())),
          Map.entry(
              ScanRequest.class,
              ScanRequest.of(
                  NAME,
                  IntStream.range(0, 4).mapToObj(i -> new Column("c" + i, Type.INT)).toList(),
                  List.of())),
          Map.entry(Scan.Locality.class, Scan.Locality.LOCAL),
          Map.entry(Scan.Estimate.class, new Scan.Estimate(1, 2)),
          Map.entry(Selection.class, Selection.prefix(3)),
          Map.entry(Vector.class, ConstantVector.of(Type.INT, 1, 3)),
          Map.entry(LoadedBatch.class, new LoadedBatch(1, List.of())));

  /** The route from the provider to a method: each step gives the object of the next. */
  private static Map<Method, List<Method>> routes() {
    Map<Method, List<Method>> routes = new LinkedHashMap<>();
    collect(ConnectorProvider.class, List.of(), new HashSet<>(), routes);
    return routes;
  }

  private static void collect(
      Class<?> type, List<Method> route, Set<Class<?>> above, Map<Method, List<Method>> routes) {
    if (!above.add(type)) {
      return;
    }
    for (Method method : type.getMethods()) {
      if (!Modifier.isStatic(method.getModifiers())) {
        List<Method> longer = Stream.concat(route.stream(), Stream.of(method)).toList();
        routes.put(method, longer);
        for (Class<?> next : pluginTypes(method)) {
          collect(next, longer, above, routes);
        }
      }
    }
  }

  private static Class<?> payload(Method method) {
    return method.getReturnType() == Optional.class
        ? (Class<?>) ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0]
        : method.getReturnType();
  }

  private static List<Class<?>> pluginTypes(Method method) {
    Class<?> type = payload(method);
    if (type == SplitBatch.class) {
      return List.of(Split.class, SplitBatch.Child.class);
    }
    return type.isInterface() && !VALUES.containsKey(type) ? List.of(type) : List.of();
  }

  private static List<Object> pluginObjects(Object result) {
    Object value = result instanceof Optional<?> optional ? optional.orElseThrow() : result;
    return value instanceof SplitBatch batch
        ? List.of(batch.splits().get(0), batch.children().get(0))
        : List.of(value);
  }

  /** A plugin that records its calls to one method, and answers that one as it is told. */
  private static final class Spy {
    final Method watched;
    final List<List<Object>> calls = new ArrayList<>();
    final Callable<Object> misbehaviour;
    Object answered;

    Spy(Method watched, Callable<Object> misbehaviour) {
      this.watched = watched;
      this.misbehaviour = misbehaviour;
    }

    Object make(Class<?> type) {
      if (type == SplitBatch.class) {
        return new SplitBatch(
            List.of((Split) make(Split.class)),
            List.of((SplitBatch.Child) make(SplitBatch.Child.class)));
      } else if (type == void.class || VALUES.containsKey(type)) {
        return VALUES.get(type);
      }
      return Proxy.newProxyInstance(
          getClass().getClassLoader(),
          new Class<?>[] {type},
          (proxy, method, arguments) -> {
            if (method.getDeclaringClass() == Object.class) {
              return method.getName().equals("equals")
                  ? (Object) (proxy == arguments[0])
                  : method.invoke(this, arguments);
            }
            assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(PLUGIN);
            Object result =
                method.getReturnType() == Optional.class
                    ? Optional.of(make(payload(method)))
                    : make(payload(method));
            if (method.equals(watched)) {
              calls.add(arguments == null ? List.of() : List.of(arguments));
              answered = result;
              return misbehaviour == null ? result : misbehaviour.call();
            }
            return result;
          });
    }

    /** Follows a route through the wrappers. The last call's arguments go into {@code sent}. */
    Object follow(List<Method> route, List<Object> sent) throws Throwable {
      Object result =
          new Guard("acme", PLUGIN).wrap((ConnectorProvider) make(ConnectorProvider.class));
      for (Method step : route) {
        Object target =
            pluginObjects(result).stream()
                .filter(step.getDeclaringClass()::isInstance)
                .findFirst()
                .orElseThrow();
        sent.clear();
        Stream.of(step.getParameterTypes()).map(this::make).forEach(sent::add);
        try {
          result = step.invoke(target, sent.toArray());
        } catch (InvocationTargetException e) {
          throw e.getCause();
        }
      }
      return result;
    }
  }

  private interface Check {
    void run(Method method, List<Method> route) throws Throwable;
  }

  private static Stream<DynamicTest> forEachMethod(Check check) {
    return routes().entrySet().stream()
        .map(
            route ->
                DynamicTest.dynamicTest(
                    route.getKey().toString(), () -> check.run(route.getKey(), route.getValue())));
  }

  @Test
  void theWalkReachesTheLeavesOfTheSpi() {
    assertThat(routes().keySet().stream().<Class<?>>map(Method::getDeclaringClass))
        .contains(
            Batch.class,
            SplitBatch.Child.class,
            Split.class,
            Write.class,
            Writer.class,
            SplitSource.class);
  }

  @TestFactory
  Stream<DynamicTest> eachCallArrivesOnceWithItsArgumentsAndTheContextLoader() {
    return forEachMethod(
        (method, route) -> {
          ClassLoader before = Thread.currentThread().getContextClassLoader();
          Spy spy = new Spy(method, null);
          List<Object> sent = new ArrayList<>();
          Object result = spy.follow(route, sent);

          assertThat(spy.calls).containsExactly(sent);
          assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(before);
          if (pluginTypes(method).isEmpty()) {
            assertThat(result).isEqualTo(spy.answered);
          } else {
            assertThat(pluginObjects(result))
                .noneMatch(object -> Proxy.isProxyClass(object.getClass()));
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> anErrorBecomesAFailureOfThePlugin() {
    return forEachMethod(
        (method, route) -> {
          Spy spy =
              new Spy(
                  method,
                  () -> {
                    throw new NoClassDefFoundError("lib/Gone");
                  });
          assertThatThrownBy(() -> spy.follow(route, new ArrayList<>()))
              .isInstanceOf(SluiceException.class)
              .hasMessageContainingAll("Plugin acme", "." + method.getName() + "()", "lib/Gone");
        });
  }

  @TestFactory
  Stream<DynamicTest> nullBecomesAFailureOfThePlugin() {
    return routes().entrySet().stream()
        .filter(route -> !route.getKey().getReturnType().isPrimitive())
        .map(
            route ->
                DynamicTest.dynamicTest(
                    route.getKey().toString(),
                    () ->
                        assertThatThrownBy(
                                () ->
                                    new Spy(route.getKey(), () -> null)
                                        .follow(route.getValue(), new ArrayList<>()))
                            .isInstanceOf(SluiceException.class)
                            .hasMessageContainingAll(
                                "Plugin acme", route.getKey().getName() + "() returned null")));
  }

  @Test
  void theContractsOwnFailuresPassUnchanged() throws NoSuchMethodException {
    Method next = Scanner.class.getMethod("next");
    for (Exception failure : List.of(new IOException("disk"), SluiceException.userError("no"))) {
      Spy spy =
          new Spy(
              next,
              () -> {
                throw failure;
              });
      assertThatThrownBy(() -> spy.follow(routes().get(next), new ArrayList<>())).isSameAs(failure);
    }
  }
}
