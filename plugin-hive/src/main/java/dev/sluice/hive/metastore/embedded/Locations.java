package dev.sluice.hive.metastore.embedded;

import dev.sluice.storage.Location;

/** Stores locations in the warehouse relative to it, so that it can be moved or copied. */
record Locations(Location warehouse) {
  private static final String HERE = "./";

  String store(Location location) {
    String text = location.toString();
    String inside = warehouse + "/";
    return text.startsWith(inside) ? HERE + text.substring(inside.length()) : text;
  }

  Location load(String stored) {
    return stored.startsWith(HERE)
        ? new Location(
            warehouse.scheme(),
            warehouse.authority(),
            (warehouse.isRoot() ? "" : warehouse.path()) + stored.substring(1))
        : Location.parse(stored);
  }
}
