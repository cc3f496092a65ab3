/** The types that Sluice names differently from Calcite. */
SqlTypeNameSpec SluiceTypeName() :
{
    final SqlDataTypeSpec element;
    final List<SqlIdentifier> names = new ArrayList<SqlIdentifier>();
    final List<SqlDataTypeSpec> types = new ArrayList<SqlDataTypeSpec>();
}
{
    <STRING> { return new SqlBasicTypeNameSpec(SqlTypeName.VARCHAR, getPos()); }
|
    <DATETIME> { return new SqlBasicTypeNameSpec(SqlTypeName.TIMESTAMP, getPos()); }
|
    <BINARY> { return new SqlBasicTypeNameSpec(SqlTypeName.VARBINARY, getPos()); }
|
    <FLOAT> { return new SqlBasicTypeNameSpec(SqlTypeName.REAL, getPos()); }
|
    <ARRAY> <LT> element = DataType() <GT>
    {
        return new SqlCollectionTypeNameSpec(
            element.getTypeNameSpec(), SqlTypeName.ARRAY, getPos());
    }
|
    <STRUCT> <LT> AddStructField(names, types) ( <COMMA> AddStructField(names, types) )* <GT>
    { return new SqlRowTypeNameSpec(getPos(), names, types); }
}

void AddStructField(List<SqlIdentifier> names, List<SqlDataTypeSpec> types) :
{
    final SqlIdentifier name;
    final SqlDataTypeSpec type;
}
{
    name = SimpleIdentifier() [ <COLON> ] type = DataType()
    {
        names.add(name);
        types.add(type.withNullable(true));
    }
}

/** The MATCH operators, and equality under which NULL equals NULL. */
void SluiceOperator(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlOperator op;
}
{
    (
        ( <MATCH> | <MATCH_ANY> ) { op = MatchOperator.ANY; }
    |
        <MATCH_ALL> { op = MatchOperator.ALL; }
    |
        <MATCH_PHRASE> { op = MatchOperator.PHRASE; }
    |
        <NULL_SAFE_EQUAL> { op = SqlStdOperatorTable.IS_NOT_DISTINCT_FROM; }
    )
    {
        checkNonQueryExpression(exprContext);
        list.add(new SqlParserUtil.ToTreeListItem(op, getPos()));
    }
    AddExpression2b(list, ExprContext.ACCEPT_SUB_QUERY)
}

/** A cast of the operand just read, as in x::INT. */
void InfixCast(List<Object> list, ExprContext exprContext, Span s) :
{
    final SqlDataTypeSpec type;
}
{
    <DOUBLE_COLON> { checkNonQueryExpression(exprContext); }
    type = DataType()
    {
        list.add(new SqlParserUtil.ToTreeListItem(SqlLibraryOperators.INFIX_CAST, getPos()));
        list.add(type);
    }
}

SqlNode Tablesample(SqlNode table) :
{
    final Span s;
    final SqlNumericLiteral amount;
    String unit = "PERCENT";
    SqlNumericLiteral seed = null;
}
{
    <TABLESAMPLE> { s = span(); }
    [ <BERNOULLI> | <SYSTEM> ]
    <LPAREN> amount = UnsignedNumericLiteral() [ <PERCENT> | <ROWS> { unit = "ROWS"; } ] <RPAREN>
    [
        LOOKAHEAD(2) <REPEATABLE>
        ( seed = UnsignedNumericLiteral() | <LPAREN> seed = UnsignedNumericLiteral() <RPAREN> )
    ]
    { return QueryNodes.sample(table, unit, amount, seed, s.end(this)); }
}
