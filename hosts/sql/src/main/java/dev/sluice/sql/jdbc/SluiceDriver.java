package dev.sluice.sql.jdbc;

import dev.sluice.spi.config.Property;
import dev.sluice.sql.engine.Home;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The driver of {@code jdbc:sluice:CATALOG_DIR} URLs. It registers itself. */
public final class SluiceDriver implements Driver {
  private static final SharedEngines ENGINES = new SharedEngines();

  static {
    try {
      DriverManager.registerDriver(new SluiceDriver());
    } catch (SQLException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  /** Public for {@link ServiceLoader}. */
  public SluiceDriver() {}

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    Properties given = info == null ? new Properties() : info;
    return SqlErrors.translating(() -> SluiceConnection.open(Address.parse(url, given), ENGINES));
  }

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(Address.PREFIX);
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
    List<DriverPropertyInfo> all = new ArrayList<>();
    for (Property<?> property : Address.PROPERTIES) {
      DriverPropertyInfo described = new DriverPropertyInfo(property.name(), null);
      described.description = property.description();
      all.add(described);
    }
    return all.toArray(DriverPropertyInfo[]::new);
  }

  @Override
  public int getMajorVersion() {
    return versionPart(0);
  }

  @Override
  public int getMinorVersion() {
    return versionPart(1);
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() {
    return Logger.getLogger("dev.sluice");
  }

  static int versionPart(int index) {
    return Integer.parseInt(Home.version().split("\\D", -1)[index]);
  }
}
