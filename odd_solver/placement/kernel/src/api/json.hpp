// The small part of JSON that requests and replies need, so that the kernel builds with no library.
//
// The reader takes what `encoding.py` writes: no white space, whole numbers only, and no escapes in strings.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace odd {

// One value of a document. The values inside an array or an object follow it directly, in the order of the text.
class Json {
  public:
    // The first element is the whole document. The text must outlive the result.
    static std::vector<Json> parse(std::string_view text) {
        std::vector<Json> values;
        values.reserve(text.size() / 4);
        std::vector<size_t> open;
        std::string_view key;
        for (size_t at = 0; at < text.size();) {
            const char first = text[at];
            size_t end = at + 1;
            if (first == '[' || first == '{') {
                open.push_back(values.size());
                values.push_back({key, {}});
            } else if (first == ']' || first == '}') {
                if (open.empty()) throw std::invalid_argument("the request has an unmatched bracket");
                values[open.back()].size_ = values.size() - open.back();
                open.pop_back();
            } else if (first == '"') {
                while (end < text.size() && text[end++] != '"') continue;
                const std::string_view content = text.substr(at + 1, end - at - 2);
                if (end < text.size() && text[end] == ':')
                    key = content;
                else
                    values.push_back({key, content});
            } else if (first != ',' && first != ':') {
                while (end < text.size() && text[end] != ',' && text[end] != ']' && text[end] != '}') ++end;
                values.push_back({key, text.substr(at, end - at)});
            }
            at = end;
        }
        if (values.empty() || !open.empty()) throw std::invalid_argument("the request is cut short");
        return values;
    }

    struct Iterator {
        const Json* value;
        const Json& operator*() const { return *value; }
        void operator++() { value += value->size_; }
        bool operator==(const Iterator&) const = default;
    };
    Iterator begin() const { return {this + 1}; }
    Iterator end() const { return {this + size_}; }

    const Json& operator[](std::string_view key) const {
        for (const Json& field : *this)
            if (field.key_ == key) return field;
        throw std::invalid_argument("the request lacks the field " + std::string(key));
    }

    bool is_null() const { return text_ == "null"; }
    bool flag() const { return text_ == "true"; }
    std::string_view text() const { return text_; }
    template <class Integer = int>
    Integer number() const {
        Integer value;
        if (std::from_chars(text_.data(), text_.data() + text_.size(), value).ec != std::errc{}) fail();
        return value;
    }
    std::optional<int> optional_number() const { return is_null() ? std::nullopt : std::optional(number()); }
    int number_up_to(int max) const {
        const int value = number();
        if (value < 0 || value > max) fail();
        return value;
    }
    // The place of this string in a list of names.
    int find_in(std::span<const std::string_view> names) const {
        const auto found = std::ranges::find(names, text_);
        if (found == names.end()) fail();
        return int(found - names.begin());
    }
    // The elements of an array of at most `max_size`, each converted by `read`.
    auto map(size_t max_size, auto read) const {
        std::vector<decltype(read(*this))> items;
        for (const Json& element : *this) items.push_back(read(element));
        if (items.size() > max_size) fail();
        return items;
    }
    [[noreturn]] void fail() const {
        throw std::invalid_argument("the kernel cannot hold the value of " + std::string(key_));
    }

  private:
    Json(std::string_view key, std::string_view text) : key_(key), text_(text) {}

    std::string_view key_, text_;  // an element of an array has the last key before it, which serves only for errors
    size_t size_ = 1;              // with all the values inside it
};

// Writes a document, and puts in the commas. Strings must need no escapes.
class JsonWriter {
  public:
    JsonWriter& key(std::string_view name) {
        string(name);
        text_.back() = ':';
        return *this;
    }
    void string(std::string_view value) { ((text_ += '"') += value) += "\","; }
    void flag(bool value) { text_ += value ? "true," : "false,"; }
    void integer(int64_t value) { (text_ += std::to_string(value)) += ','; }
    void real(double value) {
        if (value == 1) return integer(1);
        char digits[32];
        const int length = std::snprintf(digits, sizeof digits, "%.17g", value);
        std::replace(digits, digits + length, ',', '.');  // Some locales write a decimal comma.
        text_.append(digits, length) += ',';
    }
    void object(auto write_fields) { enclose('{', write_fields, '}'); }
    void array(auto write_elements) { enclose('[', write_elements, ']'); }
    void array(const auto& items, auto write_item) {
        array([&] {
            for (const auto& item : items) write_item(item);
        });
    }
    std::string finish() {
        text_.pop_back();
        return std::move(text_);
    }

  private:
    // Each value is written with a comma after it, and the last one is taken back.
    void enclose(char opening, auto write, char closing) {
        text_ += opening;
        write();
        if (text_.back() == ',') text_.pop_back();
        (text_ += closing) += ',';
    }

    std::string text_;
};

}  // namespace odd
