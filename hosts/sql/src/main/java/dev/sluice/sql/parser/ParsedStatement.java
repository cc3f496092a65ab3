package dev.sluice.sql.parser;

import java.util.Map;

/** A command, with the settings that its SET_VAR hints give. */
public record ParsedStatement(Command command, Map<String, String> hints) {}
