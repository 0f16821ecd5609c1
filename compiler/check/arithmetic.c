// Operators: their types, denominators and ranges.
#include "base/arithmetic.h"
#include "check/checker.h"

static const char *const SPELLINGS[] = {
    [OPERATOR_OR] = "or",       [OPERATOR_AND] = "and", [OPERATOR_NOT] = "not",    [OPERATOR_EQUAL] = "==",
    [OPERATOR_UNEQUAL] = "!=",  [OPERATOR_LESS] = "<",  [OPERATOR_AT_MOST] = "<=", [OPERATOR_GREATER] = ">",
    [OPERATOR_AT_LEAST] = ">=", [OPERATOR_ADD] = "+",   [OPERATOR_SUBTRACT] = "-", [OPERATOR_MULTIPLY] = "*",
    [OPERATOR_DIVIDE] = "/",    [OPERATOR_MOD] = "mod", [OPERATOR_NEGATE] = "-",   [OPERATOR_PLUS] = "+"};

typedef struct {
    int64_t low, high;
} Interval;

static Interval interval_of(const Expr *expr) {
    return (Interval){values_low(expr->type.values), values_high(expr->type.values)};
}

static Interval around(int64_t a, int64_t b, int64_t c, int64_t d) {
    return (Interval){smaller(smaller(a, b), smaller(c, d)), larger(larger(a, b), larger(c, d))};
}

static Role operator_role(const Node *node) {
    return (Role){NULL, SPELLINGS[node->operation.operator] };
}

static Expr *number_expr(Checker *checker, ExprKind kind, Interval range, int64_t denominator, Span span,
                         Expr *left, Expr *right) {
    if (is_error(left) || (right && is_error(right))) {
        return error_expr(checker, span);
    }
    if (denominator > INT32_MAX) {
        NOTE(checker, FAIL(checker, "limit", span, "the fractions here are too fine to count exactly"),
             "round some of them first");
        return error_expr(checker, span);
    }
    return expr_of(checker, kind, number_type(checker->arena, range.low, range.high, (int32_t)denominator),
                   span, left, right);
}

Expr *check_number_literal(Checker *checker, Fraction number, Span span) {
    int64_t divisor = common_divisor(number.numerator, number.denominator);
    number = (Fraction){number.numerator / divisor, number.denominator / divisor};
    if (number.numerator < INT32_MIN || number.numerator > INT32_MAX || number.denominator > INT32_MAX) {
        NOTE(checker, FAIL(checker, "limit", span, "this number is too large"),
             "numbers run from -2147483648 to 2147483647");
        return error_expr(checker, span);
    }
    return constant_expr(checker, &(Type){.kind = TYPE_NUMBER, .denominator = (int32_t)number.denominator},
                         (int32_t)number.numerator, span);
}

Expr *check_unary(Checker *checker, const Node *node) {
    Fraction literal = {0, 1};
    if (literal_number(node, &literal)) {
        return check_number_literal(checker, literal, node->span);
    }
    if (node->operation.operator== OPERATOR_NOT) {
        return expr_of(checker, EXPR_NOT, checker->truth, node->span,
                       check_test(checker, node->operation.left, "not"), NULL);
    }
    Expr *operand = check_number(checker, node->operation.left, operator_role(node));
    if (node->operation.operator== OPERATOR_PLUS) {
        return operand;
    }
    Interval range = interval_of(operand);
    return number_expr(checker, EXPR_NEGATE, (Interval){-range.high, -range.low}, operand->type.denominator,
                       node->span, operand, NULL);
}

static bool is_comparison(const Node *node) {
    return node->kind == NODE_BINARY &&
           node->operation.operator>= OPERATOR_EQUAL && node->operation.operator<= OPERATOR_AT_LEAST;
}

static Expr *check_comparison(Checker *checker, const Node *node) {
    Operator operator= node->operation.operator;
    const Node *nodes[] = {node->operation.left, node->operation.right};
    if (is_comparison(nodes[0]) && !nodes[0]->parenthesized) {
        NOTE(checker, FAIL(checker, "type", node->span, "comparisons can't be chained"),
             "join two with 'and', or write 'x in { 3-5 }'");
        return error_expr(checker, node->span);
    }
    Expr *sides[2];
    Type type = check_alike(checker, nodes, sides, 2, NULL, "the two sides of a comparison");
    if (type.kind == TYPE_RECORD) {
        NOTE(checker, FAIL(checker, "type", node->span, "several results can't be compared at once"),
             "compare them one by one, as in '%s.%s'", quote(checker, nodes[0]->span),
             type.record->fields.items[0].name.text);
    } else if (type.kind == TYPE_TRUTH && operator> OPERATOR_UNEQUAL) {
        NOTE(checker, FAIL(checker, "type", node->span, "'%s' takes numbers or members, not yes or no", SPELLINGS[operator]), "use '==', '!=', 'and' or 'or'");
    }
    return expr_of(checker, (ExprKind)(EXPR_EQUAL + (operator- OPERATOR_EQUAL)), checker->truth, node->span,
                   sides[0], sides[1]);
}

static Expr *check_step(Checker *checker, const Node *node, Expr *member) {
    Expr *distance = check_as(checker, node->operation.right, &checker->whole,
                              (Role){"a step along", member->type.enumeration->name.text});
    int32_t direction = node->operation.operator== OPERATOR_ADD ? 1 : - 1;
    Interval from = interval_of(member);
    Interval by = interval_of(distance);
    Interval range = around(from.low + direction * by.low, from.low + direction * by.high,
                            from.high + direction * by.low, from.high + direction * by.high);
    int64_t last = (int64_t)member->type.enumeration->members.count - 1;
    Type type = member->type;
    type.values = values_range(checker->arena, clamped(range.low, 0, last), clamped(range.high, 0, last));
    Expr *expr =
        expr_of(checker, EXPR_STEP, is_error(distance) ? (Type){0} : type, node->span, member, distance);
    expr->value = direction;
    return expr;
}

static Expr *check_sum(Checker *checker, const Node *node, const Type *hint) {
    Expr *left = check_expr(checker, node->operation.left, hint && hint->kind != TYPE_ERROR ? hint : NULL);
    if (left->type.kind == TYPE_ENUM) {
        return check_step(checker, node, left);
    }
    Expr *terms[] = {
        left->type.kind == TYPE_NUMBER ? left : fit(checker, left, &checker->whole, operator_role(node)),
        check_number(checker, node->operation.right, operator_role(node))};
    Type type = unify(checker, terms, 2, "terms");
    if (type.kind == TYPE_ERROR) {
        return error_expr(checker, node->span);
    }
    Interval a = interval_of(terms[0]);
    Interval b = interval_of(terms[1]);
    bool adds = node->operation.operator== OPERATOR_ADD;
    Interval range =
        adds ? (Interval){a.low + b.low, a.high + b.high} : (Interval){a.low - b.high, a.high - b.low};
    return number_expr(checker, adds ? EXPR_ADD : EXPR_SUBTRACT, range, type.denominator, node->span,
                       terms[0], terms[1]);
}

static Expr *check_product(Checker *checker, const Node *node) {
    Expr *left = check_number(checker, node->operation.left, operator_role(node));
    Expr *right = check_number(checker, node->operation.right, operator_role(node));
    Interval a = interval_of(left);
    Interval b = interval_of(right);
    return number_expr(checker, EXPR_MULTIPLY,
                       around(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high),
                       (int64_t)left->type.denominator * right->type.denominator, node->span, left, right);
}

static Expr *check_quotient(Checker *checker, const Node *node) {
    Expr *left = check_number(checker, node->operation.left, operator_role(node));
    Expr *right = check_number(checker, node->operation.right, operator_role(node));
    Fraction divisor = {0, 1};
    if (is_error(left) || is_error(right)) {
        return error_expr(checker, node->span);
    }
    if (!literal_number(node->operation.right, &divisor)) {
        const char *text = quote(checker, node->span);
        Diagnostic *unrounded = FAIL(checker, "rounding", node->span,
                                     "dividing by '%s' must say how to round", quote(checker, right->span));
        NOTE(checker, unrounded,
             "write 'round_down(%s)', 'round_up(%s)' or 'round(%s)', with the division last inside it", text,
             text, text);
        return error_expr(checker, node->span);
    }
    if (divisor.numerator == 0) {
        NOTE(checker, FAIL(checker, "type", node->span, "this divides by zero"),
             "to prohibit something, write 'never'");
        return error_expr(checker, node->span);
    }
    int64_t factor = divisor.numerator < 0 ? -divisor.denominator : divisor.denominator;
    int64_t denominator = left->type.denominator * larger(divisor.numerator, -divisor.numerator);
    Interval a = interval_of(left);
    if (left->kind == EXPR_CONSTANT) {
        return check_number_literal(checker, (Fraction){a.low * factor, denominator}, node->span);
    }
    Expr *expr = number_expr(checker, EXPR_DIVIDE,
                             around(a.low * factor, a.low * factor, a.high * factor, a.high * factor),
                             denominator, node->span, left, right);
    expr->value = (int32_t)factor;
    return expr;
}

static Expr *check_remainder(Checker *checker, const Node *node) {
    Expr *left = check_as(checker, node->operation.left, &checker->whole, operator_role(node));
    Expr *right = check_as(checker, node->operation.right, &checker->whole, operator_role(node));
    Interval a = interval_of(left);
    Interval b = interval_of(right);
    Interval range = {smaller(b.low + 1, 0), larger(b.high - 1, 0)};
    range.high = a.low >= 0 ? smaller(range.high, a.high) : range.high;
    return number_expr(checker, EXPR_MOD, range, 1, node->span, left, right);
}

Expr *check_binary(Checker *checker, const Node *node, const Type *hint) {
    Operator operator= node->operation.operator;
    switch (operator) {
    case OPERATOR_OR:
    case OPERATOR_AND: {
        Expr *left = check_test(checker, node->operation.left, SPELLINGS[operator]);
        Expr *right = check_test(checker, node->operation.right, SPELLINGS[operator]);
        return expr_of(checker, operator== OPERATOR_OR ? EXPR_OR : EXPR_AND, checker->truth, node->span, left,
                       right);
    }
    case OPERATOR_ADD:
    case OPERATOR_SUBTRACT: return check_sum(checker, node, hint);
    case OPERATOR_MULTIPLY: return check_product(checker, node);
    case OPERATOR_DIVIDE: return check_quotient(checker, node);
    case OPERATOR_MOD: return check_remainder(checker, node);
    default: return check_comparison(checker, node);
    }
}

int64_t round_quotient(int64_t a, int64_t b, Rounding rounding) {
    return rounding == ROUND_DOWN ? divide_down(a, b)
           : rounding == ROUND_UP ? divide_up(a, b)
                                  : divide_down(2 * a + b, 2 * b);
}

// A quotient is most extreme at the ends of the divisor's range, or next to zero.
static Interval quotient_range(Interval a, Interval b, Rounding rounding) {
    int64_t divisors[] = {b.low, b.high, clamped(-1, b.low, b.high), clamped(1, b.low, b.high)};
    Interval range = {INT64_MAX, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(divisors); i++) {
        if (divisors[i] != 0) {
            int64_t first = round_quotient(a.low, divisors[i], rounding);
            int64_t last = round_quotient(a.high, divisors[i], rounding);
            range =
                (Interval){smaller(range.low, smaller(first, last)), larger(range.high, larger(first, last))};
        }
    }
    return range.low <= range.high ? range : (Interval){0, 0};
}

Expr *check_rounding(Checker *checker, const Node *argument, Rounding rounding, Span span) {
    Role role = {"rounding", NULL};
    bool divides = argument->kind == NODE_BINARY && argument->operation.operator== OPERATOR_DIVIDE;
    Expr *parts[2];
    parts[0] = check_number(checker, divides ? argument->operation.left : argument, role);
    parts[1] = divides ? check_number(checker, argument->operation.right, role)
                       : constant_expr(checker, &checker->whole, 1, (Span){0});
    if (unify(checker, parts, 2, "numbers").kind == TYPE_ERROR) {
        return error_expr(checker, span);
    }
    Expr *expr = number_expr(checker, EXPR_ROUND,
                             quotient_range(interval_of(parts[0]), interval_of(parts[1]), rounding), 1, span,
                             parts[0], parts[1]);
    expr->rounding = rounding;
    return expr;
}
