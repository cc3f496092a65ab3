package dev.sluice.cli;

import dev.sluice.sql.engine.Home;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "home", description = "Print the distribution's path.")
@SuppressWarnings("NullAway.Init") // Picocli sets the field.
final class HomeCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Override
  public void run() {
    spec.commandLine().getOut().println(Home.directory());
  }
}
