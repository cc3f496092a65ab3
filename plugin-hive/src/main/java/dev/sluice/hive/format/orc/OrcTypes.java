package dev.sluice.hive.format.orc;

import dev.sluice.spi.type.Column;
import dev.sluice.spi.type.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.orc.TypeDescription;

/** Types as ORC and Sluice name them. */
final class OrcTypes {
  private OrcTypes() {}

  static Type toType(TypeDescription type) {
    List<TypeDescription> children = type.getChildren();
    return switch (type.getCategory()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE -> Type.TINYINT;
      case SHORT -> Type.SMALLINT;
      case INT -> Type.INT;
      case LONG -> Type.BIGINT;
      case FLOAT -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case DECIMAL -> Type.decimal(type.getPrecision(), type.getScale());
      case STRING -> Type.STRING;
      case VARCHAR -> Type.varchar(type.getMaxLength());
      case CHAR -> Type.character(type.getMaxLength());
      case BINARY -> Type.BINARY;
      case DATE -> Type.DATE;
      case TIMESTAMP -> Type.TIMESTAMP;
      case TIMESTAMP_INSTANT -> Type.INSTANT;
      case LIST -> Type.array(toType(children.get(0)));
      case MAP -> Type.map(toType(children.get(0)), toType(children.get(1)));
      case STRUCT ->
          Type.struct(
              IntStream.range(0, children.size())
                  .mapToObj(
                      i ->
                          new Column(
                              type.getFieldNames().get(i).toLowerCase(Locale.ROOT),
                              toType(children.get(i))))
                  .toList());
      default -> Type.unsupported(type.toString());
    };
  }

  static TypeDescription toOrc(Type type) {
    return switch (type.kind()) {
      case BOOLEAN -> TypeDescription.createBoolean();
      case TINYINT -> TypeDescription.createByte();
      case SMALLINT -> TypeDescription.createShort();
      case INT -> TypeDescription.createInt();
      case BIGINT -> TypeDescription.createLong();
      case FLOAT -> TypeDescription.createFloat();
      case DOUBLE -> TypeDescription.createDouble();
      case DECIMAL ->
          TypeDescription.createDecimal()
              .withScale(0)
              .withPrecision(type.precision())
              .withScale(type.scale());
      case CHAR -> TypeDescription.createChar().withMaxLength(type.precision());
      case VARCHAR ->
          type.equals(Type.STRING)
              ? TypeDescription.createString()
              : TypeDescription.createVarchar().withMaxLength(type.precision());
      case DATE -> TypeDescription.createDate();
      case TIMESTAMP -> TypeDescription.createTimestamp();
      case INSTANT -> TypeDescription.createTimestampInstant();
      case ARRAY -> TypeDescription.createList(toOrc(type.child(0)));
      case MAP -> TypeDescription.createMap(toOrc(type.child(0)), toOrc(type.child(1)));
      case STRUCT -> {
        TypeDescription struct = TypeDescription.createStruct();
        type.fields().forEach(field -> struct.addField(field.name(), toOrc(field.type())));
        yield struct;
      }
      default -> TypeDescription.createBinary();
    };
  }
}
