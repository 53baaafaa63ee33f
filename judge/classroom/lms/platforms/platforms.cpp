#include "classroom/lms/platforms/platforms.hpp"

#include "base/text.hpp"

namespace judge {

const std::vector<const Platform*>& all_platforms() {
    static const std::vector<const Platform*> all{&moodle(),     &blackboard(), &brightspace(),
                                                  &gradescope(), &canvas(),     &plain_folders()};
    return all;
}

}  // namespace judge
