#include "results/text.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <sstream>

#include "results/shape.hpp"
#include "tests/results/sample_run.hpp"

namespace flopsmith::samples {
namespace {

using testing::HasSubstr;

TEST(Text, NothingThatATerminalActsOnIsPrintable) {
  EXPECT_EQ(printable("Intel\u00AE \u9F8D"), "Intel\u00AE \u9F8D");
  EXPECT_EQ(printable("a\x1B[2Jb\x7F"), "a\uFFFD[2Jb\uFFFD");
  EXPECT_EQ(printable("\xC2\x9B"), "\uFFFD");
  EXPECT_EQ(printable(std::string{'\xE2', '\x80', '\xAE'}), "\uFFFD");
  EXPECT_EQ(printable("\xE2x\xFF"), "\uFFFDx\uFFFD");
  EXPECT_EQ(printable("a\r\nb\tc\rd"), "a b c d");
  EXPECT_EQ(printable_lines("a\r\nb\tc\a"), "a\nb\tc\uFFFD");
}

TEST(Text, WidthIsCountedInColumns) {
  EXPECT_EQ(display_width("\u00B5s \u9F8D"), 5);
  EXPECT_EQ(shortened("abcdef", 6), "abcdef");
  EXPECT_EQ(shortened("\u9F8D\u9F8D\u9F8D\u9F8D", 6), "\u9F8D...");
  EXPECT_EQ(wrapped("> ", "one two three abcdefghi", 9), "> one two\n  three\n  abcdefg\n  hi\n");
}

TEST(Text, WrappingFitsAnyBytesAndLosesOnlySpaces) {
  EXPECT_TRUE(rc::check([](const std::string& text) {
    const auto columns = *rc::gen::inRange<std::size_t>(4, 30);
    std::istringstream lines(wrapped("  ", text, columns));
    std::string kept;
    for (std::string line; std::getline(lines, line); kept += line) RC_ASSERT(display_width(line) <= columns);
    std::string expected = printable(text);
    std::erase(kept, ' ');
    std::erase(expected, ' ');
    RC_ASSERT(kept == expected);
  }));
}

TEST(Text, NumbersKeepTheirSignificantDigits) {
  EXPECT_EQ(significant(66912.4, 4), "66912");
  EXPECT_EQ(significant(431, 4), "431.0");
  EXPECT_EQ(significant(0.0125, 4), "0.01250");
  EXPECT_EQ(significant(0, 4), "0");
  EXPECT_EQ(significant(1.5e-300, 4), "1.5e-300");
  EXPECT_EQ(byte_size(48 << 10), "48 KiB");
  EXPECT_EQ(byte_size(3ULL << 29), "1.5 GiB");
}

TEST(ShapeText, IsReadAsPeopleTypeIt) {
  for (const char* text : {"40x5x600", "40X5X600", "40\u00D75\u00D7600", " 40 x 5 x 600 ", "40 5 600",
                           "40*5*600", "040x05x0600"}) {
    EXPECT_EQ(to_string(parse_shape(text)), "40x5x600") << text;
  }
  EXPECT_EQ(to_string(parse_shape("64")), "64x64x64");
  EXPECT_EQ(parse_shape("1x1x2147483647").k, 2147483647);
}

TEST(ShapeText, IsRefusedWithTheCause) {
  const std::map<std::string, std::string> causes{
      {"4x0x4", "zero"},         {"4x-4x4", "negative"},       {"4x4.5x4", "'4.5' is not a whole number"},
      {"4,096", "plain digits"}, {"4k", "not a whole number"}, {"2147483648", "too large"},
      {"4x4", "three sizes"},    {"4x4x4x4", "three sizes"},   {"4 096x512", "three sizes"},
      {"", "three sizes"},       {"4xx4x4", "missing"},        {"4x4x", "missing"},
      {"x4", "missing"}};
  for (const auto& cause : causes) {
    EXPECT_THAT(error_of([&] { parse_shape(cause.first); }), HasSubstr(cause.second)) << cause.first;
  }
}

}  // namespace
}  // namespace flopsmith::samples
