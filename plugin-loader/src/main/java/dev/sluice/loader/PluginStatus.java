package dev.sluice.loader;

import dev.sluice.loader.check.ApiVersion;
import java.util.List;
import java.util.Optional;

/**
 * What became of one plugin.
 *
 * @param name the name of its folder
 * @param api the API version that it was built for, if it states one
 * @param connectors the values of {@code connector.name} that it serves
 * @param refusal why it is not loaded, and what to do about that
 */
public record PluginStatus(
    String name, Optional<ApiVersion> api, List<String> connectors, Optional<String> refusal) {
  public PluginStatus {
    connectors = List.copyOf(connectors);
  }

  static PluginStatus refused(String name, Optional<ApiVersion> api, String reason) {
    return new PluginStatus(name, api, List.of(), Optional.of(reason));
  }

  /** The refusal as a sentence about the plugin. */
  String refusalMessage() {
    return "Plugin " + name + " was refused. " + refusal.orElseThrow();
  }
}
