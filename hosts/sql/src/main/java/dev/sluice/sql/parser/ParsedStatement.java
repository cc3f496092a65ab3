package dev.sluice.sql.parser;

import java.util.Map;
import java.util.Set;

/** A command, with the settings that its SET_VAR hints give and the warnings that each run gets. */
public record ParsedStatement(Command command, Map<String, String> hints, Set<String> warnings) {}
