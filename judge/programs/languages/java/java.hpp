#pragma once

#include "programs/languages/language.hpp"

namespace judge {

const Syntax& java_syntax();

struct JavaClasses {
    /// The name that javac requires the file to have, or empty.
    std::string public_class;
    /// The binary names, with their package, of the classes that declare `main`.
    std::vector<std::string> main_classes;
    /// Whether `main` stands outside any class, as Java 25 allows. The file then gives the class its name.
    bool is_compact = false;
    /// The binary names of the classes that are nested in no other.
    std::vector<std::string> top_classes;
    /// The plain names of all its classes.
    std::set<std::string> class_names;
};

JavaClasses java_classes_in(const std::vector<Token>& tokens);

}  // namespace judge
